"""HTML. Nothing is fetched: not a style sheet, an image, a frame or an entity."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from lxml import etree

from gymc.compiler.reading.document import BOLD, ITALIC, PLAIN, Block, Document, Kind, ReadRequest
from gymc.compiler.reading.formats.markup import LIST_INDENT, Paragraph, attach_captions, heading_rank, table_blocks
from gymc.compiler.reading.formats.math_markup import mathml_equation
from gymc.compiler.reading.formats.omissions import PICTURE, Omissions
from gymc.compiler.reading.formats.stylesheet import StyleSheet, ems, is_struck
from gymc.compiler.reading.formats.symbolfonts import as_shown
from gymc.compiler.reading.formats.text import typed_blocks
from gymc.compiler.reading.language.characters import raised
from gymc.compiler.reading.limits import MAX_NESTING
from gymc.compiler.reading.numbering.numerals import counter_text
from gymc.compiler.reading.numbering.openings import opening_length
from gymc.errors import InputError

_BLOCK_TAGS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "caption",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "li",
        "main",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "td",
        "th",
        "tr",
        "ul",
    ]
)
_SKIPPED_TAGS = frozenset(
    [
        "head",
        "script",
        "style",
        "template",
        "noscript",
        "nav",
        "button",
        "rt",
        "rp",
    ]
)
_UNREAD_TAGS = dict.fromkeys(("img", "svg", "canvas"), PICTURE)
_UNREAD_TAGS |= dict.fromkeys(("iframe", "object"), "an embedded document was not read")
_FIELD_TYPES = ("text", "number", "date", "time", "email", "tel", "url")
_MAY_STRIKE = re.compile(
    r"(?:^|[\s_-])(?:strike|struck|stricken|del(?:eted|etion)?(?:$|[\s_-])|removed)", re.IGNORECASE
)
_STRIKING_TAG = re.compile(r"<(/?)s(?:trike)?(?=[\s>])", re.IGNORECASE)
_FACE_TAGS = {"b": BOLD, "strong": BOLD, "dt": BOLD, "i": ITALIC, "em": ITALIC, "dfn": ITALIC}
_FURNITURE = re.compile(
    r"(?:^|\s)(?:page-?(?:num(?:ber)?|no|break)|(?:doc-)?(?:foot|end)notes?(?:-?ref(?:erence)?)?|(?:doc-)?noteref|fnanchor"
    r"|(?:doc-)?toc|table-of-contents|nav(?:igation|bar|header|footer)|sidebar|sphinxsidebar|breadcrumbs?|headerlink"
    r"|banner|contentinfo|sr-only|visually-?hidden|mw-editsection|doc-pagebreak|footer)(?:\s|$)",
    re.IGNORECASE,
)
_LIST_TYPES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_LIST_TYPES |= {"lower-roman": "i", "upper-roman": "I", "decimal": "1", "none": ""}


@dataclass(frozen=True, slots=True)
class _Context:
    depth: int = 0
    face: str = PLAIN
    indent: float = 0.0
    rank: float = 0.0
    raised: bool = False
    linked: bool = False
    in_cell: bool = False
    counters: tuple[int, ...] = ()
    """The numbers of the list items around it."""
    font: str = ""


def read(request: ReadRequest) -> Document:
    omissions = Omissions("line")
    blocks, title = html_blocks(request.text, request.name, omissions)
    omissions.add_unknown_characters(blocks)
    return Document(attach_captions(blocks), title, warnings=omissions.warnings(request.name))


def parse_html(text: str) -> Any:
    """The root element, or None if there is none."""
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True, remove_comments=True, remove_pis=True)
    text = _STRIKING_TAG.sub(r"<\1del", text)  # The parser would close these at a paragraph, as no browser does.
    return etree.fromstring(text.encode("utf-8", "replace"), parser) if text.strip() else None


def sheet_of(root: Any) -> StyleSheet:
    styles = () if root is None else root.iter("style")
    return StyleSheet(" ".join(style.text or "" for style in styles))


def html_blocks(
    text: str, name: str, omissions: Omissions, first_line: int = 1, sheet: StyleSheet | None = None
) -> tuple[list[Block], str]:
    """The blocks of a page, and its title. For a piece of a page, `sheet` holds the styles of the whole."""
    if (root := parse_html(text)) is None:
        return [], ""
    walker = _HtmlWalker(name, sheet or sheet_of(root), omissions, first_line - 1)
    mains = root.xpath("//main | //*[@role='main']")
    walker.walk(mains[0] if isinstance(mains, list) and len(mains) == 1 else root, _Context())
    walker.flush(_Context())
    return walker.blocks, " ".join((root.findtext("head/title") or "").split())


class _HtmlWalker:
    def __init__(self, name: str, sheet: StyleSheet, omissions: Omissions, line_offset: int) -> None:
        self.blocks: list[Block] = []
        self._name, self._sheet, self._omissions, self._offset = name, sheet, omissions, line_offset
        self._paragraph = Paragraph()
        self._marker = ""
        self._has_own_words = False
        """Whether the paragraph has any outside its links."""

    def flush(self, context: _Context) -> None:
        indent = context.indent - LIST_INDENT * bool(self._marker)
        if blocks := self._paragraph.take(indent=indent, rank=context.rank, marker=self._marker):
            if not (self._has_own_words or self._marker or context.in_cell) and _is_navigation(blocks):
                blocks[0].kind = Kind.ASIDE
            self.blocks += blocks
            self._marker = ""
        self._has_own_words = False

    def walk(self, element: Any, outer: _Context) -> None:
        tag, style = element.tag, self._sheet.style_of(element)
        if outer.depth > MAX_NESTING:
            place = f"{self._name}, line {self._line(element)}"
            raise InputError(
                f"{place}: elements are nested over {MAX_NESTING} deep; close the open tags, or print it to PDF"
            )
        if _is_skipped(element, style):
            return
        if is_struck(element, style):
            if tag in _BLOCK_TAGS:
                self.flush(outer)
            self._paragraph.strike("".join(element.itertext()))
            return
        if "text-decoration" not in style and _MAY_STRIKE.search(element.get("class", "")):
            self._omissions.add("text whose class suggests that it is struck was kept", self._line(element))
        if tag in _UNREAD_TAGS:
            self._omissions.add(_UNREAD_TAGS[tag], self._line(element))
            return
        if tag == "br":
            self._paragraph.end_line(forced=True)
            return
        is_block = tag in _BLOCK_TAGS and not style.get("display", "").startswith("inline")
        if is_block:
            self.flush(outer)
        context = _inner_context(element, style, outer)
        if tag == "table":
            self._table(element, context)
        elif tag == "pre":
            self.blocks += typed_blocks(self._shown_text(element), self._line(element))
        elif tag.rpartition(":")[2] == "math":
            self._add(mathml_equation(element), element, context)
        elif tag in ("input", "select"):
            self._add(_field_value(element), element, context)
        else:
            self._add(element.text, element, context)
            count = _integer(element.get("start"), 1) - 1
            for child in element:
                if child.tag == "li":
                    self.flush(context)
                    count = _integer(child.get("value"), count + 1)
                    item = replace(context, counters=(*context.counters, count)) if tag == "ol" else context
                    self._marker = self._item_marker(child, element, item.counters)
                    self.walk(child, item)
                    self._marker = ""
                elif isinstance(child.tag, str):
                    self.walk(child, context)
                self._add(child.tail, child, context)
        if is_block:
            self.flush(context)
        elif _is_number_box(element):
            self._paragraph.add(" ")

    def _is_shown(self, element: Any, within: Any) -> bool:
        """Whether neither it nor anything between it and `within` is hidden or struck."""
        for each in takewhile(lambda above: above is not within, (element, *element.iterancestors())):
            if _is_skipped(each, style := self._sheet.style_of(each)) or is_struck(each, style):
                return False
        return True

    def _shown_text(self, element: Any) -> str:
        texts = ((text, text.getparent()) for text in element.xpath(".//text()"))
        return "".join(text for text, at in texts if self._is_shown(at.getparent() if text.is_tail else at, element))

    def _line(self, element: Any) -> int:
        return int(element.sourceline or 1) + self._offset

    def _add(self, text: str | None, element: Any, context: _Context) -> None:
        if text:
            text = as_shown(text, context.font)
            self._has_own_words |= not context.linked and any(map(str.isalpha, text))
            self._paragraph.add(raised(text) if context.raised else text, context.face, self._line(element))

    def _item_marker(self, item: Any, parent: Any, counters: tuple[int, ...]) -> str:
        if parent.tag == "ol" and self._sheet.has_dotted_counters and not parent.get("type"):
            return ".".join(map(str, counters)) + "."
        style = self._sheet.style_of(parent) | self._sheet.style_of(item)
        named = (style.get("list-style-type") or style.get("list-style") or "").partition(" ")[0]
        first = _LIST_TYPES.get(named, item.get("type") or parent.get("type") or "1")
        if not first:
            return ""
        return f"{counter_text(counters[-1], first)}." if parent.tag == "ol" else "•"

    def _is_struck_row(self, row: Any) -> bool:
        return any(is_struck(each, self._sheet.style_of(each)) for each in (row, row.getparent()))

    def _table(self, table: Any, context: _Context) -> None:
        outside, rows = self.blocks, []
        for row in (row for row in table.xpath("tr | */tr") if not self._is_struck_row(row)):
            cells: list[list[Block]] = []
            for cell in row.xpath("td | th"):
                self.blocks = []
                self.walk(cell, _Context(context.depth + 2, in_cell=True))
                cells += [self.blocks, *([] for _ in range(min(_integer(cell.get("colspan"), 1), 50) - 1))]
            rows.append(cells)
        blocks = table_blocks(rows, self._line(table), context.indent)
        if len(blocks) == 1 and blocks[0].kind is Kind.TABLE and (caption := table.find("caption")) is not None:
            blocks[0].caption = " ".join(self._shown_text(caption).split())
        self.blocks = outside
        self.blocks += blocks


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 7 else default


def _field_value(field: Any) -> str:
    """What a form field is filled with. A check box counts only where words follow it, as menus are made of them."""
    if field.tag == "select":
        return ", ".join("".join(option.itertext()).strip() for option in field.xpath(".//option[@selected]"))
    kind = field.get("type", "text").lower()
    if kind in ("checkbox", "radio") and (field.tail or "").strip():
        return "☐ " if field.get("checked") is None else "☒ "
    return str(field.get("value", "")) if kind in _FIELD_TYPES else ""


def _is_skipped(element: Any, style: dict[str, str]) -> bool:
    if element.tag in _SKIPPED_TAGS or element.get("hidden") is not None or style.get("display") == "none":
        return True
    if element.tag == "footer" or (element.tag == "aside" and element.getparent().tag == "body"):
        return True
    if element.tag == "sup" and element.xpath("a[starts-with(@href, '#')] | parent::a[starts-with(@href, '#')]"):
        return True  # the mark of a footnote
    names = " ".join(element.get(attribute, "") for attribute in ("class", "id", "role"))
    return len(names) > 2 and element.tag not in ("html", "body", "main") and _FURNITURE.search(names) is not None


def _is_navigation(blocks: list[Block]) -> bool:
    """Whether a paragraph of nothing but links is a few words such as `Back to top`."""
    text = " ".join(line.text for block in blocks for line in block.lines)
    is_brief = len(blocks) == 1 and blocks[0].kind is Kind.TEXT and len(text) < 60
    return is_brief and any(map(str.isalpha, text)) and not opening_length(text)


def _is_number_box(element: Any) -> bool:
    """A label in an element of its own, which only a style sheet parts from the words after it."""
    return bool(re.search(r"num|label|marker", element.get("class", ""), re.IGNORECASE))


def _inner_context(element: Any, style: dict[str, str], outer: _Context) -> _Context:
    tag, face, rank, indent = element.tag, outer.face, outer.rank, outer.indent
    weight = style.get("font-weight", "")
    if weight in ("bold", "bolder", "600", "700", "800", "900"):
        face = BOLD
    elif weight in ("normal", "400"):
        face = PLAIN
    elif face != BOLD:
        face = ITALIC if style.get("font-style") == "italic" else _FACE_TAGS.get(tag, face)
    if re.fullmatch("h[1-6]", tag):
        rank = heading_rank(int(tag[1]))
    if tag in ("ol", "ul", "dd", "blockquote"):
        indent += LIST_INDENT
    elif tag in ("p", "div"):
        indent += ems(style.get("margin-left", "")) + ems(style.get("padding-left", ""))
    is_raised, linked = outer.raised or tag == "sup", outer.linked or (tag == "a" and element.get("href") is not None)
    font = style.get("font-family") or element.get("face") or outer.font
    return _Context(outer.depth + 1, face, indent, rank, is_raised, linked, outer.in_cell, outer.counters, font)
