"""The grammar of labels: `§ 107.51`, `17.2.1.3`, `T 7.1.2`, `Rule 26`, `104-A`, `Chapter IV`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from gymc.compiler.reading.language import keywords
from gymc.compiler.reading.language.patterns import any_of
from gymc.compiler.reading.numbering.numerals import HAN_DIGITS, from_han, from_letters, from_roman

Part = tuple[int, str]
"""A number, and the letters of a provision inserted after it."""

_NAMES = {spelling: name for name, spellings in keywords.PROVISION_WORDS.items() for spelling in spellings}
_DIVISIONS = {word: level for level, level_words in enumerate(keywords.DIVISION_WORDS) for word in level_words}
_NUMBER_WORD = any_of(keywords.NUMBER_WORDS)

_PART = r"\d{1,5}(?:[A-Za-z]{1,2}(?![a-zäöüß]))?"
_INSERTED = rf"(?:-[A-Z](?![\w’']))?(?:[ -]?{any_of(keywords.INSERTION_WORDS)}\b(?! \d))?"
NUMBER = rf"{_PART}(?:[.\-–:]{_PART}|\.[A-Za-z](?![\w’'])){{0,9}}{_INSERTED}"
_PREFIX = r"(?:(?P<prefix>[A-Z]{1,4}(?:[-.][A-Z]{1,4})?)(?:\. |[ .\-])?)?"
_END = r"(?P<close>\.?[-–—]{1,2}(?!\d)|(?:\.+|[:)])(?=[\s(\[“\"]|[^\W\d_]{2}|$)|(?=[\s\[]|$))"
_RANGE = rf"(?P<range> ?(?:[-–,]|{any_of(keywords.RANGE_WORDS)}) ?§?{NUMBER})?"

_NAMED = re.compile(
    rf"(?P<word>(?i:{any_of({*_NAMES, *_DIVISIONS})}))(?:\.? ?(?<=[§¶. ])|(?=\d))(?:(?i:no|nr)\.? ?)?"
    rf"(?:{_PREFIX}(?P<number>{NUMBER})(?:er|\.?[º°])?{_RANGE}"
    rf"|(?P<numeral>[IVXLC]{{1,8}}|[A-Z])(?P<inserted>-?[A-Za-z])??|(?P<spelt>(?i:{_NUMBER_WORD}))){_END}"
)
_NAME_LAST = re.compile(
    rf"(?:(?P<number>\d{{1,4}}(?: ?[a-z])?)\.?|(?P<spelt>(?i:{_NUMBER_WORD}))) "
    rf"(?P<word>§(?! ?\d)|(?i:{any_of(keywords.DIVISIONS_AFTER_NUMBER)})(?= ?$| ?[-–:]| [A-ZÄÖÜ])){_END}"
)
_BARE = re.compile(rf"{_PREFIX}(?![\d.\-]+:\d)(?P<number>{NUMBER}){_END}")
_BRACKETED = re.compile(rf"[\[<]{_PREFIX}(?P<number>{NUMBER})[\]>](?P<close>)")
_COUNTED = re.compile(
    rf"[第제] ?(?P<number>\d{{1,4}}|[{HAN_DIGITS}]{{1,7}}) ?(?P<word>{any_of(keywords.COUNTED_WORDS)})"
)
_ALTERNATING = re.compile(r"(?P<prefix>[A-Z])?(?P<number>\d{1,2}[a-z](?:\d{1,2}[a-z]?){0,4})(?P<close>\))(?=\s)")
_ROMAN = re.compile(r"(?P<numeral>[IVXL]{1,7})(?P<inserted>)(?P<close>[.)])(?=\s)")
_AMENDED = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]*\[|\*(?=\w)")
_PARTS = re.compile(r"(\d+)(?:[- ]?([A-Za-z]+))?|\.([A-Za-z])")
_CAPTION = re.compile(
    rf"(?i:{any_of(keywords.TABLE_WORDS | keywords.FIGURE_WORDS)})\.? (?:[A-Z]{{0,2}}[-.]?\d+(?:[-.]\d+)*[a-z]?|[IVX]+)"
    r"(?:\.?$| ?[:–—]| -|\.? +(?![a-z(]))"
)


@dataclass(frozen=True, slots=True)
class Label:
    """What may be the number of a provision or of a division."""

    printed: str
    """Without the full stop or dash after it."""
    word: str
    """The usual name of the word before the number. Empty for a bare number."""
    prefix: str
    parts: tuple[Part, ...]
    close: str
    end: int
    """Where it ends in its text, with `close`."""
    last: tuple[Part, ...] = ()
    """The end of a range such as `§§ 29 bis 31`."""

    @property
    def division(self) -> int | None:
        """For a part, a chapter or the like, its usual depth."""
        return _DIVISIONS.get(self.word)

    def contains(self, other: Label) -> bool:
        """Whether the other is numbered under this one, as 1.3.2 and 1.3a are under 1.3."""
        if self.prefix != other.prefix or self.parts == other.parts:
            return False
        if len(self.parts) > 1 and not self.word and other.parts[-1][1] and len(other.parts) == len(self.parts):
            return (*other.parts[:-1], (other.parts[-1][0], "")) == self.parts
        stem = self.parts[:-1] if len(self.parts) > 1 and self.parts[-1] == (0, "") else self.parts  # 2.0 heads 2.1
        return other.parts[: len(stem)] == stem and len(other.parts) > len(stem)


def parse_label(text: str) -> Label | None:
    """The label that the text begins with."""
    return None if text[:1] in "(•" or text[0].islower() else _parse(text[:64])


@lru_cache(maxsize=4096)
def _parse(text: str) -> Label | None:
    if text[0] in "第제":
        return _counted(text)
    at = mark.end() if (mark := _AMENDED.match(text)) and not _BRACKETED.match(text) else 0
    forms = (_NAMED, _NAME_LAST, _ALTERNATING, _BARE, _BRACKETED, _ROMAN)
    found = next((match for form in forms if (match := form.match(text, at))), None)
    if not found:
        return None
    groups = found.groupdict()
    word = (groups.get("word") or "").lower()
    number = groups.get("number") or ""
    if found.re is _ALTERNATING:  # 9f12 is 9.f.12
        number = ".".join(re.findall(r"\d+|[a-z]", number))
    parts = parse_number(number) if number else _uncounted(groups)
    last = parse_number(groups["range"].lstrip(" ,-–§abcdefghijklmnopqrstuvwxyzà")) if groups.get("range") else ()
    if word == "§§" and not last and len(parts) % 2 == 0:
        parts, last = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    printed = re.sub(r"^(§+)(?=\w)", r"\1 ", text[at : found.start("close")].strip("[]<>"))
    return Label(printed, _NAMES.get(word, word), groups.get("prefix") or "", parts, found["close"], found.end(), last)


def parse_number(number: str) -> tuple[Part, ...]:
    """`104-A` as `((104, "a"),)`."""
    return tuple(
        (int(digits), _insertion(suffix.lower())) if digits else (from_letters(letter) or 0, "")
        for digits, suffix, letter in _PARTS.findall(number)
    )


def _insertion(suffix: str) -> str:
    if suffix in keywords.INSERTION_WORDS:
        return chr(ord("a") + keywords.INSERTION_WORDS.index(suffix))
    return "" if suffix == "er" else suffix  # the French 1er


def _uncounted(groups: dict[str, str | None]) -> tuple[Part, ...]:
    if spelt := groups.get("spelt"):
        return ((keywords.NUMBER_WORDS.get(spelt.lower(), 1), ""),)
    numeral = groups["numeral"] or ""
    value = from_letters(numeral) if numeral in ("C", "L") else from_roman(numeral) or from_letters(numeral)
    return ((value or 0, (groups["inserted"] or "").lstrip("-").lower()),)


def _counted(text: str) -> Label | None:
    """Chinese, Japanese and Korean: 第十二条 and 제12조 are article 12."""
    found = _COUNTED.match(text)
    if not found:
        return None
    return Label(
        found[0], keywords.COUNTED_WORDS[found["word"]], "", ((from_han(found["number"]), ""),), "", found.end()
    )


def is_caption(text: str) -> bool:
    """Whether the text begins as the caption of a table or a figure does."""
    return text[:1].isupper() and _CAPTION.match(text) is not None


def is_table_caption(text: str) -> bool:
    return text.partition(" ")[0].lower() in keywords.TABLE_WORDS


def parse_enclosed(text: str) -> Label | None:
    """`(12)` as a label, which it is only in a document that has no other."""
    found = re.match(r"\((\d{1,4})\)(?=\s)", text)
    return Label(found[0], "", "", parse_number(found[1]), "", found.end()) if found else None


def parse_lettered(text: str) -> Label | None:
    """`C.` as a label, which it is only in a heading."""
    found = re.match(r"([A-Z])\.(?= )", text)
    return Label(found[1], "", "", ((from_letters(found[1]) or 0, ""),), ".", found.end()) if found else None
