"""Markdown, with tables, footnotes and front matter."""

from __future__ import annotations

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.front_matter import front_matter_plugin

from gymc.compiler.reading.document import BOLD, ITALIC, PLAIN, Block, Document, ReadRequest
from gymc.compiler.reading.formats.html import html_blocks
from gymc.compiler.reading.formats.markup import LIST_INDENT, Paragraph, attach_captions, heading_rank, table_blocks
from gymc.compiler.reading.formats.text import typed_blocks
from gymc.compiler.reading.language.characters import raised
from gymc.errors import InputError

_MAX_LEVELS = 200
_FOOTNOTE = re.compile(
    # Converters put a note's indented text before its empty definition as well as after it.
    r"(?<=\n\n)(?: {4}.*\n){1,50}\[\^[^\]\s]+\]: *$|^\[\^[^\]\s]+\]:.*(?:\n+(?: {4}|\t).*)*|\[\^[^\]\s]+\]",
    re.MULTILINE,
)
_ATTRIBUTES = re.compile(r" ?\{[#.:][^{}\n]*\}")
_SITE_COMMENT = re.compile(r"\{%-? comment -?%\}[^{\n]*\{%-? endcomment -?%\} ?")
_TIGHT_HEADING = re.compile(r"^#{2,6}(?=[^#\s])", re.MULTILINE)
_OWN_MARKER = re.compile(r"\(\w{1,4}\)(?= )")
_TITLE = re.compile(r"^title: *[\"']?(.+?)[\"']? *$", re.IGNORECASE | re.MULTILINE)
_FACE_TAGS = {"strong": BOLD, "b": BOLD, "em": ITALIC, "i": ITALIC}


def read(request: ReadRequest) -> Document:
    # In a rulebook, indented lines are clauses and not code.
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_LEVELS}).enable(["table", "strikethrough"]).disable("code")
    text = _FOOTNOTE.sub(lambda found: "\n" * found[0].count("\n"), _SITE_COMMENT.sub("", request.text))
    text = _TIGHT_HEADING.sub(r"\g<0> ", text)  # Renderers before CommonMark needed no space there.
    tokens = parser.use(front_matter_plugin).parse(text)
    if deep := next((token for token in tokens if token.level >= _MAX_LEVELS - 1 and token.map), None):
        place = f"{request.name}, line {(deep.map or [0])[0] + 1}"
        raise InputError(f"{place}: lists or quotes are nested about {_MAX_LEVELS // 2} deep or more; flatten them")
    title = _TITLE.search(tokens[0].content) if tokens and tokens[0].type == "front_matter" else None
    inlines = {id(token): token.children or [] for token in tokens}
    for token in tokens:
        token.children = None  # the tree is for blocks: emphasis can nest deeper than it could recurse
    walker = _MarkdownWalker(request.name, text.split("\n"), inlines)
    return Document(attach_captions(walker.blocks(SyntaxTreeNode(tokens).children, 0.0)), title[1] if title else "")


class _MarkdownWalker:
    def __init__(self, name: str, lines: list[str], inlines: dict[int, list[Token]]) -> None:
        self._name, self._lines, self._inlines = name, lines, inlines
        self._marker = ""

    def blocks(self, nodes: Sequence[SyntaxTreeNode], indent: float) -> list[Block]:
        blocks: list[Block] = []
        for node in nodes:
            line = node.map[0] + 1 if node.map else 1
            if node.type in ("paragraph", "heading"):
                blocks += self._paragraph(node, line, indent)
            elif node.type in ("bullet_list", "ordered_list"):
                for item, marker in zip(node.children, _markers(node), strict=True):
                    self._marker = marker
                    blocks += self.blocks(item.children, indent + LIST_INDENT)
                    self._marker = ""
            elif node.type == "blockquote":
                blocks += self.blocks(node.children, indent + LIST_INDENT)
            elif node.type == "table":
                rows = [row for part in node.children for row in part.children]
                blocks += table_blocks(
                    [[self._inline(cell, line).take() for cell in row.children] for row in rows], line, indent
                )
            elif node.type == "html_block":
                blocks += html_blocks(node.content, self._name, line)[0]
            elif node.type == "fence":
                blocks += typed_blocks(node.content, line + 1)
        return blocks

    def _paragraph(self, node: SyntaxTreeNode, line: int, indent: float) -> list[Block]:
        rank = heading_rank(int(node.tag[1])) if node.type == "heading" else 0.0
        if not indent:
            source = self._lines[line - 1].expandtabs(4)
            indent = (len(source) - len(source.lstrip())) / 2
        marker, self._marker = self._marker, ""
        return self._inline(node, line).take(indent=indent - LIST_INDENT * bool(marker), rank=rank, marker=marker)

    def _inline(self, node: SyntaxTreeNode, line: int) -> Paragraph:
        paragraph = Paragraph()
        opened: list[str] = []
        for token in self._inlines[id(node.children[0].token)] if node.children else []:
            tag, nesting = token.tag, token.nesting
            if token.type == "html_inline" and (found := re.match(r"<(/?)(\w+)", token.content)):
                tag, nesting = found[2].lower(), -1 if found[1] else 1
            if tag == "br":
                paragraph.end_line(forced=token.type != "softbreak")
                line += token.type != "html_inline"
            elif nesting > 0:
                opened.append(tag)
            elif nesting < 0 and tag in opened:
                opened.remove(tag)
            elif token.type in ("text", "code_inline") and "s" not in opened and "del" not in opened:
                faces = [_FACE_TAGS.get(name) for name in opened]
                text = _ATTRIBUTES.sub("", token.content)
                face = BOLD if BOLD in faces else ITALIC if ITALIC in faces else PLAIN
                paragraph.add(raised(text) if "sup" in opened else text, face, line)
        return paragraph


def _markers(items: SyntaxTreeNode) -> list[str]:
    """The numbers as the author typed them, unless they are all the same and left for the renderer to count."""
    if items.type == "bullet_list":
        return ["•"] * len(items.children)
    openings = (next((node.content for node in item.walk() if node.type == "inline"), "") for item in items.children)
    printed = {found[0] for found in map(_OWN_MARKER.match, openings) if found}
    if len(printed) == len(items.children) > 1:  # A converter has numbered items that have markers already.
        return [""] * len(items.children)
    numbers = [int(item.info) for item in items.children]
    if len(set(numbers)) == 1:
        numbers = [numbers[0] + index for index in range(len(numbers))]
    return [f"{number}{items.markup}" for number in numbers]
