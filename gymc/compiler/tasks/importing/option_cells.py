"""The options of a multiple-choice row, and which of them its key names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import ascii_uppercase

from gymc.compiler.tasks.importing.cells import cell_text, encodable, structure_of
from gymc.compiler.tasks.importing.task_files import FileRow

_LISTS = ("choices", "options", "answer_choices", "answer_options")
_OPTION_COLUMN = re.compile(r"(?:(?:option|choice|answer)_?)?\(?([a-j])[.)]?|(?:option|choice|answer)_?(\d\d?)")
LETTER = re.compile(r"(?:(?:option|choice|answer) )?\(?([a-z])(?:[.):]\s*(.*))?", re.IGNORECASE | re.DOTALL)


def lettered(options: Sequence[str]) -> list[str]:
    """As a prompt shows them."""
    return [f"{letter}. {option}" for letter, option in zip(ascii_uppercase, options, strict=False)]


def option_columns(row: FileRow) -> set[str]:
    return {name for name in row.cells if name in _LISTS or _OPTION_COLUMN.fullmatch(name)}


def options_of(row: FileRow, key: str) -> list[str]:
    """From one cell or from a column each. Empty for an open question."""
    name, columns = next((name for name in _LISTS if name in row.cells), ""), _in_columns(row)
    if name in row.cells and columns:
        raise row.error(f"has options both in {name} and in columns of their own. Keep one of the two.")
    options = _listed(row, name, key) if name in row.cells else columns
    if len(options) == 1:
        raise row.error("has only one option. Give at least two, or none for an open question.")
    if len(options) > len(ascii_uppercase):
        raise row.error(f"has {len(options)} options, which is more than there are letters. Give fewer.")
    marked = [LETTER.fullmatch(option) for option in options]
    if all(found and found[2] and found[1].upper() == ascii_uppercase[at] for at, found in enumerate(marked)):
        return [found[2] for found in marked if found]
    return options


def _in_columns(row: FileRow) -> list[str]:
    found = filter(None, map(_OPTION_COLUMN.fullmatch, row.cells))
    names = {ascii_uppercase.index(each[1].upper()) if each[1] else int(each[2]) - 1: each[0] for each in found}
    if len(names) == 1 and min(names) > 0:  # Some other column with a short name.
        return []
    if names and sorted(names) != list(range(min(0, *names), max(names) + 1)):
        raise row.error(f"an option before {names[max(names)].upper()} is empty. Fill it in, or move the others up.")
    return [cell_text(row, names[place]) for place in sorted(names)]


def _listed(row: FileRow, name: str, key: str) -> list[str]:
    value = structure_of(row.cells[name])
    if isinstance(value, dict):
        value = [value[letter] for letter in sorted(value, key=str)]
    if not isinstance(value, list | tuple):
        value = _split(row, cell_text(row, name), key)
    if not all(isinstance(option, str | int | float) and str(option).strip() for option in value):
        raise row.error(f"each of its {name} must be text that is not empty. Correct it.")
    return [encodable(row, str(option).strip()) for option in value]


def _split(row: FileRow, text: str, key: str) -> list[str]:
    before, options = inline_options(text)
    if options and not before:
        return options
    for separator in ("\n", "|", ";"):
        if separator in text:
            return [part for part in text.split(separator) if part.strip()]
    # An option may hold a comma or a slash, so those count only where the answer is one of the parts.
    for parts in (re.split(r",(?!\d{3}\b)", text), text.split("/")):
        if _plain(key) in map(_plain, parts):
            return parts
    raise row.error("its options cannot be told apart. Put | between them, or give each a column A, B, C.")


def inline_options(text: str) -> tuple[str, list[str]]:
    """The text before `A) … B) …`, and those options. The whole text and none, if it has no such run."""
    parts, rest = [], text
    for letter in ascii_uppercase:
        if not (found := re.search(rf"(?:^|\s)\(?{letter}(?:\)\s*|[.:]\s+)", rest, re.IGNORECASE)):
            break
        parts.append(rest[: found.start()].strip())
        rest = rest[found.end() :]
    options = [option.strip().rstrip(",;|").strip() for option in (*parts[1:], rest)]
    return (parts[0], options) if len(parts) > 1 and all(options) else (text, [])


def _plain(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".")


def right_option(row: FileRow, key: str, options: Sequence[str]) -> str:
    """The option that the key names, by its text, its letter or both."""
    named = {at for at, option in enumerate(options) if option == key}
    named = named or {at for at, option in enumerate(options) if _plain(option) == _plain(key)}
    if (found := LETTER.fullmatch(key)) and (place := ascii_uppercase.find(found[1].upper())) in range(len(options)):
        named |= {place} if not found[2] or _plain(found[2]) == _plain(options[place]) else set()
    if not named and key.isdigit():
        raise row.error(f"its answer {key} is no option, and could count from 0 or 1. Give the letter or the text.")
    if not named:
        raise row.error(f"its answer {key[:40]!r} is none of its options. Give one option's letter or its text.")
    right = options[min(named)]
    if len(named := named | {at for at, option in enumerate(options) if option == right}) > 1:
        letters = " or ".join(ascii_uppercase[at] for at in sorted(named))
        raise row.error(f"its answer {key[:40]!r} could be option {letters}. Write it as letter) text, of one only.")
    return right
