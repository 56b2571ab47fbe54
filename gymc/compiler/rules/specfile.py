"""YAML as plain values that remember their lines.

Every scalar stays the text that was typed, and the schema gives it a type. So `no` is not false and `1.10` is not 1.1.
"""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import yaml

from gymc.errors import InputError

Place = tuple[str | int, ...]
DEEPEST = 40

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NOTHING = ("", "~", "null")
_CURES = {
    "mapping values are not allowed": "Put text that holds a colon in quotes, and check the indentation.",
    "cannot start any token": "Indent with spaces, and put text that starts with a symbol in quotes.",
    "tab character": "Indent with spaces.",
    "',' or": "Close the bracket, and put text that holds {} or a colon in quotes.",
    "end of stream": "Close the quote or the bracket.",
}
_SPLIT_NUMBER = re.compile(r"\d{3}\b")


class MistakeError(Exception):
    """What is wrong and its cure, raised by code that does not know where in the file it is."""


def suggestion(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    spellings = {choice.lower(): choice for choice in choices}
    if close := difflib.get_close_matches(word.lower(), spellings, 1):
        return f"Did you mean `{spellings[close[0]]}`?"
    return otherwise or f"Choose from {', '.join(spellings.values())}."


class SpecFile:
    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self.borrowed: dict[Place, tuple[SpecFile, Place]] = {}
        """For a spec that was joined or converted, the file and place that each entry came from."""
        self._lines: dict[Place, int] = {}
        self.data = self._read(text)

    def source(self, place: Place) -> tuple[SpecFile, Place]:
        """The file in which a person would find `place`, and the place there."""
        if place[:2] not in self.borrowed:
            return self, place
        file, start = self.borrowed[place[:2]]
        return file.source((*start, *place[2:]))

    def line(self, place: Place) -> int:
        """The line of the deepest part of `place` that the file has. Parts that it lacks are passed over."""
        file, place = self.source(place)
        found: Place = ()
        for part in place:
            found = (*found, part) if (*found, part) in file._lines else found
        return file._lines.get(found, 1)

    def say(self, place: Place, message: str) -> str:
        return f"{self.source(place)[0].name}: line {self.line(place)}: {message}"

    def error(self, place: Place, message: str) -> InputError:
        return InputError(" ".join(self.say(place, message).split()))

    @contextmanager
    def at(self, *place: str | int) -> Iterator[None]:
        try:
            yield
        except MistakeError as mistake:
            raise self.error(place, str(mistake)) from None

    def _read(self, text: str) -> Any:
        try:
            events = (event for event in yaml.parse(text, _LOADER) if not isinstance(event, yaml.DocumentEndEvent))
            documents: list[Any] = []
            for event in events:
                if isinstance(event, yaml.DocumentStartEvent):
                    first = next(events)
                    if documents and getattr(first, "value", None) != "":
                        raise self._at_event(event, "a second document starts here. Remove the `---`.")
                    documents.append(self._value(first, events, ()))
            return documents[0] if documents else None
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark
            cure = next((cure for sign, cure in _CURES.items() if sign in str(error.problem)), "Check the indentation.")
            problem = f"not valid YAML ({error.problem}). {cure}"
            raise InputError(f"{self.name}: line {mark.line + 1 if mark else 1}: {problem}") from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, text.find(chr(error.character))) + 1
            raise InputError(f"{self.name}: line {line}: holds a control character. Delete it.") from None

    def _at_event(self, event: yaml.Event, message: str) -> InputError:
        return InputError(f"{self.name}: line {_line(event)}: {message}")

    def _value(self, event: yaml.Event, events: Iterator[yaml.Event], place: Place) -> Any:
        self._lines.setdefault(place, _line(event))
        if isinstance(event, yaml.AliasEvent):  # A few lines of aliases can stand for gigabytes.
            raise self._at_event(event, "aliases are not supported. Write the value out.")
        if getattr(event, "tag", None):  # `must: !wet dry` would lose its first word.
            raise self._at_event(event, "YAML takes `!` for a tag. Write `not`, or put the text in quotes.")
        if len(place) > DEEPEST:
            raise self._at_event(event, f"nested more than {DEEPEST} deep. Flatten it.")
        if isinstance(event, yaml.ScalarEvent):
            return None if not event.style and event.value in _NOTHING else event.value
        if isinstance(event, yaml.SequenceStartEvent):
            items: list[Any] = []
            while not isinstance(item := next(events), yaml.SequenceEndEvent):
                items.append(self._value(item, events, (*place, len(items))))
            return items
        return self._mapping(events, place)

    def _mapping(self, events: Iterator[yaml.Event], place: Place) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        while not isinstance(key := next(events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self._at_event(key, "a key must be plain text. Put text that starts with a bracket in quotes.")
            if key.value in entries:
                first = self.line((*place, key.value))
                raise self._at_event(key, f"`{key.value}` is already given on line {first}. Merge the two.")
            self._lines[*place, key.value] = _line(key)
            entries[key.value] = self._value(next(events), events, (*place, key.value))
            if entries[key.value] is None and _SPLIT_NUMBER.match(key.value):
                raise self._at_event(key, "inside { }, a comma ends a value. Put a number such as $1,250 in quotes.")
        return entries


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
