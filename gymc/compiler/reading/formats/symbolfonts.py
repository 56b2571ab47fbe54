"""The Symbol and Wingdings fonts, which show other characters than their codes stand for: an m in Symbol is μ."""

from __future__ import annotations

import re
from functools import lru_cache

UNKNOWN = "\ufffd"

_PRIVATE_USE = 0xF000
"""Word, and the PDFs made from it, add this to a symbol font's codes."""
_SYMBOL = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0x20)),
    **dict(enumerate("‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x60)),
    **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓", 0xA0)),
    **dict(enumerate("◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪", 0xE0)),
    **dict(enumerate("⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xF1)),
}
_WINGDINGS = {
    0x20: " ",
    **dict.fromkeys(b"\x6c\x6e\x75\x76\x77\x9f\xa7\xd8", "•"),
    **dict.fromkeys(b"\x6f\x70\x71\x72\xa8", "☐"),
    **dict(zip(b"\x78\xdf\xe0\xe7\xe8\xef\xf0\xfb\xfc\xfd\xfe", "☒←→←→⇦⇨✗✓☒☑", strict=True)),
}
_ALREADY_UNICODE = frozenset((*_SYMBOL.values(), *"µ-*"))


@lru_cache(maxsize=256)
def _codes(font: str) -> dict[int, str] | None:
    name = re.sub(r"[\s'\"]", "", font.lower().rpartition("+")[2].partition(",")[0])
    if re.fullmatch(r"symbol(?:mt|ps|neu)?(?:-\w+)*|standardsym\w+", name):
        return _SYMBOL
    if re.fullmatch(r"wingdings(?:-\w+)*", name):
        return _WINGDINGS
    return {} if name.startswith(("wingdings", "webdings", "mtextra")) else None


def is_symbol_font(font: str) -> bool:
    return _codes(font) is not None


def as_shown(text: str, font: str) -> str:
    """The characters that the font shows, one for one. UNKNOWN stands for one that is not in the tables."""
    codes = _codes(font)
    if codes is None:
        return text

    def shown(character: str) -> str:
        code = ord(character)
        if 0 <= code - _PRIVATE_USE < 256:
            return codes.get(code - _PRIVATE_USE, UNKNOWN)
        is_kept = code > 255 or character.isspace() or (codes is _SYMBOL and character in _ALREADY_UNICODE)
        return character if is_kept else codes.get(code, UNKNOWN)

    return "".join(map(shown, text))
