"""Word's styles, and its automatic numbers, which are counted when a document is shown and are not in its text."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from gymc.compiler.reading.formats.wordnumbers import written
from gymc.compiler.reading.language.characters import clean
from gymc.compiler.reading.numbering.labels import parse_label
from gymc.compiler.reading.numbering.openings import opening_length

Properties = dict[str, str]
"""An element's `val` under the element's name, and its other attributes under names such as `ind.left`."""

_LEVELS = 9
_IN_DIGITS = "an automatic number is given in digits, and not as Word shows it"


def name_of(element: Any) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def integer(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"-?\d{1,9}", text) else default


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in ("0", "false", "off")


def attribute(element: Any, name: str) -> str:
    return next((value for key, value in element.attrib.items() if key.rpartition("}")[2] == name), "")


def properties_of(element: Any, skipping: tuple[str, ...] = ()) -> Properties:
    found: Properties = {}
    for child in element if element is not None else ():
        name = name_of(child)
        if not name or name in skipping or name.endswith("Change"):
            continue
        found[name] = ""
        for key, value in child.attrib.items():
            own = key.rpartition("}")[2]
            found[name if own == "val" else f"{name}.{own}"] = value
        found |= properties_of(child, skipping)
    return found


class Styles:
    def __init__(self, root: Any) -> None:
        self._own = {attribute(style, "styleId"): properties_of(style) for style in root.iterfind("{*}style")}
        self._defaults = properties_of(root.find("{*}docDefaults"))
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
        own = properties_of(paragraph.find("{*}pPr"), skipping=("rPr", "sectPr"))
        return self._defaults | self.named(own.get("pStyle", "Normal")) | own

    def of_run(self, run: Any, paragraph: Properties) -> Properties:
        own = properties_of(run.find("{*}rPr"))
        if not own:
            return paragraph
        named = self.named(own.get("rStyle", ""))
        # These toggle: set by both the paragraph's style and the run's, they are off.
        toggled = {name: "0" for name in ("strike", "vanish") if is_on(paragraph, name) and is_on(named, name)}
        return paragraph | named | toggled | own


class Numbering:
    """Counts the numbered paragraphs, which must be shown to it in order."""

    def __init__(self, root: Any, styles: Styles, report: Callable[[str], None]) -> None:
        self._styles, self._report = styles, report
        self._abstract = {attribute(each, "abstractNumId"): each for each in root.iterfind("{*}abstractNum")}
        self._instances = {attribute(each, "numId"): each for each in root.iterfind("{*}num")}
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

        language = (paragraph | level).get("lang", "en").partition("-")[0].lower()

        def marker(*, in_digits: bool) -> str:
            def counter(found: re.Match[str]) -> str:
                shown = levels.get(int(found[1]) - 1, {})
                value = counts.setdefault(int(found[1]) - 1, _start(shown))
                style = "decimal" if is_on(level, "isLgl") else shown.get("numFmt", "decimal")
                if (text := written(value, style, language)) is None:
                    self._report(_IN_DIGITS)
                if text is None or (in_digits and text):
                    return str(value)
                return text.upper() if is_on(paragraph | level, "caps") and style.endswith("Text") else text

            return clean(re.sub(r"%(\d)", counter, level.get("lvlText", "")[:100])).strip()

        shown = marker(in_digits=False)
        if any(map(str.isalnum, shown[opening_length(f"{shown} Text") :])):
            # A rule whose number cannot be followed would be lost in the one before it.
            digits = marker(in_digits=True)
            if digits != shown and (label := parse_label(f"{digits} Text")) and (label.word or not depth):
                self._report(_IN_DIGITS)
                return digits, level
        return shown, level

    def _levels(self, instance: str) -> tuple[str, dict[int, Properties]]:
        key = properties_of(self._instances[instance]).get("abstractNumId", "")
        if link := properties_of(self._abstract.get(key), skipping=("lvl",)).get("numStyleLink"):
            key = properties_of(self._instances.get(self._styles.named(link).get("numId", ""))).get(
                "abstractNumId", key
            )
        levels: dict[int, Properties] = {}
        own = self._abstract[key].findall("{*}lvl") if key in self._abstract else []
        for element in (*own, *self._instances[instance].findall("{*}lvlOverride")):
            levels.setdefault(integer(attribute(element, "ilvl"), 0), {}).update(properties_of(element))
        return key, levels


def _start(level: Properties) -> int:
    return integer(level.get("startOverride") or level.get("start"), 1)
