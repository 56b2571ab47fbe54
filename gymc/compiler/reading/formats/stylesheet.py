"""The little of CSS that bears on a page's structure and on which words it shows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import cssselect2
import tinycss2

Style = dict[str, str]

_SIMPLE_SELECTOR = re.compile(r"\w*(?:\.[\w-]+)?")
_OF_WORDS = ("text-decoration", "font-family")
"""Read under any selector. Layout is not, as sites hide panels and list numbers that a script or a counter restores."""
_OF_LAYOUT = ("display", "font-weight", "font-style", "list-style", "list-style-type", "margin-left", "padding-left")
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+)(r?em|pt|px|in|cm|mm)")
_EMS_PER_UNIT = {"em": 1, "rem": 1, "pt": 1 / 12, "px": 1 / 16, "in": 6, "cm": 2.36, "mm": 0.236}
# The classes of CSS frameworks, whose sheets are seldom in the page.
_STRUCK_CLASS = re.compile(r"(?:^|\s)(?:(?:text-decoration-)?line-through|(?:text-)?strike-?through)(?:\s|$)", re.I)


class StyleSheet:
    def __init__(self, css: str) -> None:
        self.has_dotted_counters = bool(re.search(r"counters\(\s*[\w-]+\s*,\s*['\"]\.['\"]", css))
        """Whether nested list items are numbered 1.2.3."""
        self._matcher = cssselect2.Matcher()
        self._wrappers: dict[Any, Any] = {}
        for rule in _rules(tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)):
            declared = _declarations(rule.content)
            for selector in re.split(r",(?![^(\[]*[)\]])", tinycss2.serialize(rule.prelude)) if declared else ():
                is_simple = _SIMPLE_SELECTOR.fullmatch(selector.strip())
                self._add(selector, [each for each in declared if is_simple or each[0] in _OF_WORDS])

    def _add(self, selector: str, declared: list[tuple[str, str, bool]]) -> None:
        try:
            for compiled in cssselect2.compile_selector_list(selector) if declared else ():
                if not compiled.pseudo_element:
                    self._matcher.add_selector(compiled, declared)
        except (cssselect2.SelectorError, RecursionError, SyntaxError):
            return  # A browser too passes over a selector that it does not know.

    def style_of(self, element: Any) -> Style:
        declared = [each for *_, payload in self._matcher.match(self._wrapper(element)) for each in payload]
        if element.tag in ("div", "section", "body"):  # a folded panel, which a script would open
            declared = [each for each in declared if each[:2] != ("display", "none")]
        if own := element.get("style"):
            declared += _declarations(own)
        return {name: value for name, value, _ in sorted(declared, key=lambda each: each[2])}

    def _wrapper(self, element: Any) -> Any:
        if element not in self._wrappers:
            root = cssselect2.ElementWrapper.from_html_root(element.getroottree().getroot())
            self._wrappers = {each.etree_element: each for each in root.iter_subtree()}
        return self._wrappers[element]


def _rules(rules: list[Any], depth: int = 0) -> Iterator[Any]:
    """The rules that hold on any screen."""
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content and depth < 10:
            media = {each.strip().removeprefix("only ") for each in tinycss2.serialize(rule.prelude).lower().split(",")}
            if rule.lower_at_keyword == "layer" or (rule.lower_at_keyword == "media" and media & {"all", "screen"}):
                yield from _rules(tinycss2.parse_rule_list(rule.content), depth + 1)


def _declarations(source: Any) -> list[tuple[str, str, bool]]:
    """The name and value of each that is read, and whether it is important."""
    return [
        (name, tinycss2.serialize(each.value).strip().lower(), each.important)
        for each in tinycss2.parse_blocks_contents(source, skip_comments=True)
        if each.type == "declaration" and (name := each.lower_name.removesuffix("-line")) in _OF_WORDS + _OF_LAYOUT
    ]


def is_struck(element: Any, style: Style) -> bool:
    """A deletion is one however it is styled."""
    if element.tag == "del":
        return True
    if "text-decoration" in style:
        return "line-through" in style["text-decoration"]
    return _STRUCK_CLASS.search(element.get("class", "")) is not None


def ems(length: str) -> float:
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _EMS_PER_UNIT[found[2]] if found else 0.0
