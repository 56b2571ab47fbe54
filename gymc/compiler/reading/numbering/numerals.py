"""Roman numerals, Chinese numerals and letters as numbers."""

from __future__ import annotations

HAN_DIGITS = "〇一二三四五六七八九十百零"
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def to_roman(value: int) -> str:
    """In lower case."""
    written = ""
    for numeral, worth in _ROMAN.items():
        count, value = divmod(value, worth)
        written += numeral * count
    return written


_ROMAN_VALUES = {to_roman(value): value for value in range(1, 400)}


def from_roman(text: str) -> int | None:
    return _ROMAN_VALUES.get(text.lower())


def from_han(text: str) -> int:
    """Chinese and Japanese numerals, or digits."""
    value, digit = 0, 0
    for character in text.replace("零", "〇"):
        if character in "十百":
            value, digit = value + (digit or 1) * (10 if character == "十" else 100), 0
        else:
            digit = 10 * digit + (int(character) if character.isdigit() else HAN_DIGITS.index(character))
    return value + digit


def to_letters(value: int) -> str:
    """As lists count: a to z, then aa, bb."""
    rounds, place = divmod(max(1, value) - 1, 26)
    return chr(ord("a") + place) * min(rounds + 1, 30)


def from_letters(text: str) -> int | None:
    text = text.lower()
    if not (text.isascii() and text.isalpha()) or text != text[0] * len(text):
        return None
    return 26 * (len(text) - 1) + ord(text[0]) - ord("a") + 1


def counter_text(value: int, first: str) -> str:
    """The value as it is written in a list that begins with `first`: 1, a, A, i or I."""
    if first.lower() not in ("a", "i") or not 0 < value < 4000:
        return str(value)
    written = to_letters(value) if first.lower() == "a" else to_roman(value)
    return written.upper() if first.isupper() else written
