"""Word's styles, and its automatic numbers, which are counted when a document is shown and are not in its text."""

from __future__ import annotations

import re
from typing import Any

from gymc.compiler.reading.language.characters import clean
from gymc.compiler.reading.numbering.numerals import counter_text

Properties = dict[str, str]
"""An element's `val` under the element's name, and its other attributes under names such as `ind.left`."""

_FIRST_COUNTERS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_LEVELS = 9


def name_of(element: Any) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def integer(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"-?\d{1,9}", text) else default


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in ("0", "false", "off")


def _attribute(element: Any, name: str) -> str:
    return next((value for key, value in element.attrib.items() if key.rpartition("}")[2] == name), "")


def _properties(element: Any, skipping: tuple[str, ...] = ()) -> Properties:
    found: Properties = {}
    for child in element if element is not None else ():
        name = name_of(child)
        if not name or name in skipping or name.endswith("Change"):
            continue
        found[name] = ""
        for key, value in child.attrib.items():
            attribute = key.rpartition("}")[2]
            found[name if attribute == "val" else f"{name}.{attribute}"] = value
        found |= _properties(child, skipping)
    return found


class Styles:
    def __init__(self, root: Any) -> None:
        self._own = {_attribute(style, "styleId"): _properties(style) for style in root.iterfind("{*}style")}
        self._defaults = _properties(root.find("{*}docDefaults"))
        self._resolved: dict[str, Properties] = {}

    def named(self, style: str) -> Properties:
        """With all that it inherits."""
        if style not in self._resolved:
            chain = [style]
            while (base := self._own.get(chain[-1], {}).get("basedOn")) and base not in chain:
                chain.append(base)
            merged = {key: value for name in reversed(chain) for key, value in self._own.get(name, {}).items()}
            merged["name"] = self._own.get(style, {}).get("name", "").lower()
            if heading := re.fullmatch(r"heading (\d)|title", merged["name"]):
                merged.setdefault("outlineLvl", str(int(heading[1] or 0) - 1))
            self._resolved[style] = merged
        return self._resolved[style]

    def of_paragraph(self, paragraph: Any) -> Properties:
        own = _properties(paragraph.find("{*}pPr"), skipping=("rPr", "sectPr"))
        return self._defaults | self.named(own.get("pStyle", "Normal")) | own

    def of_run(self, run: Any, paragraph: Properties) -> Properties:
        own = _properties(run.find("{*}rPr"))
        return paragraph | self.named(own.get("rStyle", "")) | own if own else paragraph


class Numbering:
    """Counts the numbered paragraphs, which must be shown to it in order."""

    def __init__(self, root: Any, styles: Styles) -> None:
        self._styles = styles
        self._abstract = {_attribute(each, "abstractNumId"): each for each in root.iterfind("{*}abstractNum")}
        self._instances = {_attribute(each, "numId"): each for each in root.iterfind("{*}num")}
        self._lists: dict[str, tuple[str, dict[int, Properties]]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        self._restarted: set[tuple[str, int]] = set()

    def next_marker(self, paragraph: Properties) -> tuple[str, Properties]:
        """The paragraph's number as Word shows it, and the properties of its list level."""
        instance = paragraph.get("numId", "0")
        if instance not in self._instances:
            return "", {}
        if instance not in self._lists:
            self._lists[instance] = self._levels(instance)
        abstract, levels = self._lists[instance]
        by_style = (depth for depth, level in levels.items() if level.get("pStyle", "") == paragraph.get("pStyle"))
        depth = integer(paragraph.get("ilvl"), next(by_style, 0))
        if depth not in levels:
            return "", {}
        level, counts = levels[depth], self._counts.setdefault(abstract, {})
        if "startOverride" in level and (instance, depth) not in self._restarted:
            self._restarted.add((instance, depth))
            counts.pop(depth, None)
        counts[depth] = counts[depth] + 1 if depth in counts else _start(level)
        for deeper in range(depth + 1, _LEVELS):
            if integer(levels.get(deeper, {}).get("lvlRestart"), _LEVELS) > depth:
                counts.pop(deeper, None)
        if level.get("numFmt") == "bullet":
            return "•", level

        def counter(found: re.Match[str]) -> str:
            shown = levels.get(int(found[1]) - 1, {})
            value = counts.setdefault(int(found[1]) - 1, _start(shown))
            style = "decimal" if is_on(level, "isLgl") else shown.get("numFmt", "decimal")
            text = counter_text(value, _FIRST_COUNTERS.get(style, "1"))
            return "" if style == "none" else text.zfill(2 if style == "decimalZero" else 0)

        return clean(re.sub(r"%(\d)", counter, level.get("lvlText", "")[:100])).strip(), level

    def _levels(self, instance: str) -> tuple[str, dict[int, Properties]]:
        key = _properties(self._instances[instance]).get("abstractNumId", "")
        if link := _properties(self._abstract.get(key), skipping=("lvl",)).get("numStyleLink"):
            key = _properties(self._instances.get(self._styles.named(link).get("numId", ""))).get("abstractNumId", key)
        levels: dict[int, Properties] = {}
        own = self._abstract[key].findall("{*}lvl") if key in self._abstract else []
        for element in (*own, *self._instances[instance].findall("{*}lvlOverride")):
            levels.setdefault(integer(_attribute(element, "ilvl"), 0), {}).update(_properties(element))
        return key, levels


def _start(level: Properties) -> int:
    return integer(level.get("startOverride") or level.get("start"), 1)
