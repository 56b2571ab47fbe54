"""Find and replace the names in a drafted rule or variable, before it has been parsed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from gymc.compiler.rules.parser import KEYWORDS

Fields = dict[str, Any]
"""A variable or rule with the keys of a spec. Every scalar in it is text."""

_CONDITIONS = {"when", "unless", "must", "must not", "should", "should not", "may", "by", "only if", "of"}
_FORMULAS = {"is", "otherwise", "rate", "up to", "below", "at least", "at most"}
_RANGE = re.compile(r"(?:up to|below|over|from) ")


def name_of(words: str) -> str:
    return re.sub(r"[\s-]+", "_", words.strip().lower())


def sets(rule: Fields) -> str:
    """The name of its amount or outcome, if it has one."""
    return name_of(str(rule.get("amount") or rule.get("outcome") or ""))


def texts_in(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [text for pair in value.items() for part in pair for text in texts_in(part)]
    return [text for part in value for text in texts_in(part)] if isinstance(value, list) else [str(value)]


def with_expressions(item: Fields, change: Callable[[str], str], in_words: bool = False) -> Fields:
    """The item with each of its expressions changed. An outcome's values are words, and stay."""
    in_words = in_words or "outcome" in item

    def within(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: within(part) for key, part in value.items()}
        return [within(part) for part in value] if isinstance(value, list) else change(value)

    def cells(table: Any) -> Any:
        if isinstance(table, dict):
            return {change(key) if _RANGE.match(key) else key: cells(cell) for key, cell in table.items()}
        return table if in_words else within(table)

    changed = dict(item)
    for key, value in item.items():
        if key in _CONDITIONS or (key in _FORMULAS and not (in_words and key in ("is", "otherwise"))):
            changed[key] = within(value)
        elif key == "table":
            changed[key] = cells(value)
        elif key == "tiers" and isinstance(value, list):
            changed[key] = [with_expressions(t, change, in_words) if isinstance(t, dict) else t for t in value]
    return changed


class Names:
    """The words after a number are a unit, and one after `is` may be an option, even if a variable has that name."""

    def __init__(self, variables: Iterable[Fields], rules: Iterable[Fields]) -> None:
        options = {text for variable in variables for text in texts_in(variable.get("choices", []))}
        for rule in (rule for rule in rules if "outcome" in rule):
            options.update(texts_in([rule.get(key, []) for key in ("is", "otherwise", "tiers", "table")]))
        listed = "|".join(map(re.escape, sorted(options, key=len, reverse=True))) or "$^"
        self._pattern = re.compile(
            rf"""(?:"[^"]*"|\bin\s*[\[(][^\])]*[\])]|(?:\bis(?: not)?|=)\s+(?:{listed})(?!\w)|\bper \w+|"""
            rf"\d[\d.,]*(?:\s*(?!(?:{'|'.join(sorted(KEYWORDS))})\b)[^\W\d]\w*\b)+)|(?<!\w)([^\W\d]\w*)"
        )

    def used(self, item: Fields) -> set[str]:
        found = set[str]()

        def note(text: str) -> str:
            found.update(filter(None, self._pattern.findall(text)))
            return text

        with_expressions(item, note)
        return found | {name.lower() for name in found}

    def renamed(self, item: Fields, new: Mapping[str, str]) -> Fields:
        def name(found: re.Match[str]) -> str:
            return (new.get(found[1]) or new.get(found[1].lower(), found[1])) if found[1] else found[0]

        return with_expressions(item, lambda text: self._pattern.sub(name, text))
