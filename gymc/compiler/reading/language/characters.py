"""One spelling for characters that look the same."""

from __future__ import annotations

import re
import unicodedata

SOFT_HYPHEN = "\u00ad"
BEFORE_FRACTION = "\x00"
"""Marks the start of a stacked fraction, and becomes a space after a digit: 1 3/4 is not 13/4."""

_REPLACEMENTS = {
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},  # ligatures
    **dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000\u2028\u2029", " "),
    **dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u202a\u202b\u202c\x7f", ""),
    **{chr(code): " " if chr(code).isspace() else "" for code in range(32)},
    **dict.fromkeys("\u2010\u2011", "-"),
    # Word's bullets, which are private-use characters of the Symbol and Wingdings fonts.
    **dict.fromkeys("\uf0b7\uf0a7\uf0d8\uf0fc\uf076\uf06c\uf06e\uf0a8\uf02d", "•"),
    "\uf0b0": "°",
    "\uf0b1": "±",
    "\uf0a3": "≤",
    "\uf0b3": "≥",
    "\uf0b4": "×",
    "\uf020": " ",
}
_ODD = re.compile("[" + re.escape("".join(_REPLACEMENTS)) + "]")
_INNER_SOFT_HYPHEN = re.compile(rf"{SOFT_HYPHEN}(?!\s*$)|(?<!\w){SOFT_HYPHEN}")
# TeX's older fonts draw an accent as a character of its own, before the letter.
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aeiouAEIOUnN])")

# Plain text is struck with a combining stroke after each character.
_STRUCK = re.compile("(?:.[\u0335\u0336])+")

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def clean(text: str) -> str:
    """Without ligatures, odd spaces, or invisible or struck characters. A soft hyphen survives only at the end."""
    if text.isascii() and text.isprintable():
        return text
    text = _ODD.sub(lambda found: _REPLACEMENTS[found[0]], _STRUCK.sub("", text))
    text = _LOOSE_ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], text)
    return unicodedata.normalize("NFC", _INNER_SOFT_HYPHEN.sub("", text))


def raised(text: str) -> str:
    """Digits as superscripts, so that ten squared is never read as 102."""
    return text.translate(_RAISED)


def letters(text: str) -> str:
    """Only the letters and digits, in lower case: what two printings of the same words have in common."""
    return re.sub(r"[\W_]+", "", text.casefold())
