"""The little of CSS that bears on structure: rules for a tag or a class, and an element's own style."""

from __future__ import annotations

import re
from typing import Any

_SIMPLE_SELECTOR = re.compile(r"\w*(?:\.[\w-]+)?")
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+)(r?em|pt|px|in|cm|mm)")
_EMS_PER_UNIT = {"em": 1, "rem": 1, "pt": 1 / 12, "px": 1 / 16, "in": 6, "cm": 2.36, "mm": 0.236}


class StyleSheet:
    def __init__(self, css: str) -> None:
        self.has_dotted_counters = bool(re.search(r"counters\(\s*[\w-]+\s*,\s*['\"]\.['\"]", css))
        """Whether nested list items are numbered 1.2.3."""
        self._rules: dict[str, dict[str, str]] = {}
        depth = 0
        for piece in re.sub(r"/\*.*?(?:\*/|\Z)|<!--|-->", "", css, flags=re.DOTALL).split("}"):
            *selectors, body = piece.split("{")
            depth = max(0, depth + len(selectors) - 1)
            if depth == 0 and len(selectors) == 1:  # what is inside @media holds only for some readers
                for selector in map(str.strip, selectors[0].rpartition(";")[2].split(",")):
                    if _SIMPLE_SELECTOR.fullmatch(selector):
                        self._rules.setdefault(selector, {}).update(_declarations(body))

    def style_of(self, element: Any) -> dict[str, str]:
        style = dict(self._rules.get(element.tag, {}))
        for name in element.get("class", "").split():
            style |= self._rules.get(f".{name}", {}) | self._rules.get(f"{element.tag}.{name}", {})
        if style.get("display") == "none" and element.tag in ("div", "section", "body"):
            del style["display"]  # a folded panel, which a script would open
        return style | _declarations(element.get("style", ""))


def _declarations(text: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in text.lower().split(";") if ":" in declaration)
    return {name.strip(): value.replace("!important", "").strip() for name, _, value in pairs}


def ems(length: str) -> float:
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _EMS_PER_UNIT[found[2]] if found else 0.0
