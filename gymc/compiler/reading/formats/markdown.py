"""Markdown, with tables, footnotes and front matter."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.front_matter import front_matter_plugin

from gymc.compiler.reading.document import BOLD, ITALIC, PLAIN, Block, Document, ReadRequest
from gymc.compiler.reading.formats.html import html_blocks, parse_html, sheet_of
from gymc.compiler.reading.formats.markup import LIST_INDENT, Paragraph, attach_captions, heading_rank, table_blocks
from gymc.compiler.reading.formats.omissions import PICTURE, Omissions
from gymc.compiler.reading.formats.stylesheet import StyleSheet, is_struck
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
_CRITIC_MARKUP = re.compile(r"\{(?:--([^{}]*)--|\+\+([^{}]*)\+\+|~~([^{}]*)~>([^{}]*)~~)\}")
# GitHub strikes between single tildes too. CommonMark does not strike `~~not ~~` or `~~$30~~14`, but people mean it to.
_TILDES = re.compile(
    r"(?<![~\\])~~(?!~)((?:[^~\n]|\n(?!\s*\n))+)~~(?!~)|(?<![^\s(*_])~(?![\s~])([^~\n]+)(?<![\s\\(])~(?![\w~])"
)
_OPENING_TAG = re.compile(r"<(\w+)[^<>]*>")
_VOID_TAGS = ("br", "hr", "img", "input", "wbr")
_FACE_TAGS = {"strong": BOLD, "b": BOLD, "em": ITALIC, "i": ITALIC}


def read(request: ReadRequest) -> Document:
    # In a rulebook, indented lines are clauses and not code.
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_LEVELS}).enable(["table", "strikethrough"]).disable("code")
    text = _FOOTNOTE.sub(lambda found: "\n" * found[0].count("\n"), _SITE_COMMENT.sub("", request.text))
    text = _TIGHT_HEADING.sub(r"\g<0> ", text)  # Renderers before CommonMark needed no space there.
    text = _CRITIC_MARKUP.sub(lambda found: _deleted(found[1] or found[3]) + (found[2] or found[4] or ""), text)
    parser.core.ruler.before("inline", "tildes", _strike_between_tildes)
    tokens = parser.use(front_matter_plugin).parse(text)
    if deep := next((token for token in tokens if token.level >= _MAX_LEVELS - 1 and token.map), None):
        place = f"{request.name}, line {(deep.map or [0])[0] + 1}"
        raise InputError(f"{place}: lists or quotes are nested about {_MAX_LEVELS // 2} deep or more; flatten them")
    title = _TITLE.search(tokens[0].content) if tokens and tokens[0].type == "front_matter" else None
    inlines = {id(token): token.children or [] for token in tokens}
    for token in tokens:
        token.children = None  # the tree is for blocks: emphasis can nest deeper than it could recurse
    sheet = sheet_of(parse_html("".join(token.content for token in tokens if token.type == "html_block")))
    walker = _MarkdownWalker(request.name, text.split("\n"), inlines, sheet)
    blocks = attach_captions(walker.blocks(SyntaxTreeNode(tokens).children, 0.0))
    walker.omissions.add_unknown_characters(blocks)
    return Document(blocks, title[1] if title else "", warnings=walker.omissions.warnings(request.name))


def _deleted(text: str | None) -> str:
    """Its line ends stay, so that later lines keep their numbers."""
    return "\n".join(f"<del>{line}</del>" if line.strip() else line for line in (text or "").split("\n"))


def _strike_between_tildes(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline" and "~" in token.content:
            pieces = re.split(r"(`[^`]*`)", token.content)  # every second piece is code
            pieces[::2] = [_TILDES.sub(lambda found: _deleted(found[1] or found[2]), piece) for piece in pieces[::2]]
            token.content = "".join(pieces)


class _MarkdownWalker:
    def __init__(self, name: str, lines: list[str], inlines: dict[int, list[Token]], sheet: StyleSheet) -> None:
        self.omissions = Omissions("line")
        self._name, self._lines, self._inlines, self._sheet = name, lines, inlines, sheet
        self._marker = ""

    def blocks(self, nodes: Sequence[SyntaxTreeNode], indent: float) -> list[Block]:
        blocks: list[Block] = []
        for node in self._unstruck(nodes):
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
                blocks += html_blocks(node.content, self._name, self.omissions, line, self._sheet)[0]
            elif node.type == "fence":
                blocks += typed_blocks(node.content, line + 1)
        return blocks

    def _strikes(self, opening_tag: str) -> bool:
        root = parse_html(opening_tag)
        element = None if root is None else root.find("body/*")
        return element is not None and is_struck(element, self._sheet.style_of(element))

    def _unstruck(self, nodes: Sequence[SyntaxTreeNode]) -> Iterator[SyntaxTreeNode]:
        """Less the blocks between a tag that strikes and its closing tag."""
        tag, depth = "", 0
        for node in nodes:
            if not depth:
                yield node
                opening = _OPENING_TAG.match(node.content.lstrip()) if node.type == "html_block" else None
                tag = opening[1].lower() if opening and self._strikes(opening[0]) else ""
            if tag:
                source = "\n".join(self._lines[slice(*node.map)]).lower() if node.map else ""
                depth = max(0, depth + len(re.findall(rf"<{tag}\b", source)) - source.count(f"</{tag}>"))

    def _paragraph(self, node: SyntaxTreeNode, line: int, indent: float) -> list[Block]:
        rank = heading_rank(int(node.tag[1])) if node.type == "heading" else 0.0
        if not indent:
            source = self._lines[line - 1].expandtabs(4)
            indent = (len(source) - len(source.lstrip())) / 2
        marker, self._marker = self._marker, ""
        return self._inline(node, line).take(indent=indent - LIST_INDENT * bool(marker), rank=rank, marker=marker)

    def _inline(self, node: SyntaxTreeNode, line: int) -> Paragraph:
        paragraph = Paragraph()
        opened: list[tuple[str, bool]] = []  # each tag, and whether it strikes
        for token in self._inlines[id(node.children[0].token)] if node.children else []:
            tag, nesting, names = token.tag, token.nesting, [name for name, _ in opened]
            if token.type == "html_inline" and (found := re.match(r"<(/?)(\w+)", token.content)):
                tag, nesting = found[2].lower(), -1 if found[1] else 1
            if tag == "br":
                paragraph.end_line(forced=token.type != "softbreak")
                line += token.type != "html_inline"
            elif tag == "img":
                self.omissions.add(PICTURE, line)
            elif nesting > 0 and tag not in _VOID_TAGS:
                opened.append((tag, tag == "s" or (token.type == "html_inline" and self._strikes(token.content))))
            elif nesting < 0 and tag in names:
                del opened[-1 - names[::-1].index(tag)]
            elif token.type in ("text", "code_inline") and any(strikes for _, strikes in opened):
                paragraph.strike(token.content)
            elif token.type in ("text", "code_inline"):
                faces = [_FACE_TAGS.get(name) for name in names]
                text = _ATTRIBUTES.sub("", token.content)
                face = BOLD if BOLD in faces else ITALIC if ITALIC in faces else PLAIN
                paragraph.add(raised(text) if "sup" in names else text, face, line)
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
