"""Turn the LaTeX that chat models write into plain text."""

from __future__ import annotations

import re

from gymc.scorers.units import unit_at

DEEPEST = 4
"""Commands nested deeper than this are left as they are."""

_SYMBOLS = {
    **dict.fromkeys(("times", "cdot"), " × "),
    **dict.fromkeys(("quad", "qquad", ",", ";", ":", " "), " "),
    **dict.fromkeys(("left", "right", "displaystyle", "rm", "bf", "!", "(", ")", "[", "]"), ""),
    **dict.fromkeys(("circ", "degree", "textdegree"), "°"),
    **dict.fromkeys(("le", "leq"), "≤"),
    **dict.fromkeys(("ge", "geq"), "≥"),
    "div": " ÷ ",
    "approx": " ≈ ",
    "pm": "±",
    "sqrt": "√",
    "lt": "<",
    "gt": ">",
    "neq": " is not ",
    "S": "§",
    "pounds": "£",
    "euro": "€",
    "yen": "¥",
    "textdollar": "$",
    "$": "$",
    "%": "%",
    "&": "&",
    "\\": "\n",
}
# As in Pandoc, a dollar sign before a digit closes nothing, so "$5 to $10" is money.
_MATH = re.compile(r"\$\$|(?<![\\\w])\$((?:\\.|[^$\\\n]){1,300})\$(?!\d)")
_THOUSANDS = re.compile(r"(?<=\d)(?:\{,\}(?:\\[,!])?|,\\[,!] ?|\\[,; ] ?|\\thinspace ?|~)(?=\d{3}(?!\d))")
_SYMBOL = re.compile(r"\\([a-zA-Z]+|.)")
_ARGUMENT = r" ?\{([^{}]{0,300})\}"
_FONT = re.compile(
    rf"\\(?:text(?:bf|it|rm|tt|sf|normal)?|math(?:rm|bf|it|sf)|mbox|operatorname|unit|si|num){_ARGUMENT}"
)
_WITH_UNIT = re.compile(rf"\\(?:SI|qty){_ARGUMENT}{_ARGUMENT}")
_FRACTION = re.compile(rf"\\(?:[dtcs]|nice)?frac(?:{_ARGUMENT}| ?(\d))(?:{_ARGUMENT}| ?(\d))")
_POWER = re.compile(r"\^\{? ?°\}?|(?<=[a-z])\^\{?([23])\}?|\^\{(-?\d{1,3})\}")
_BOX = re.compile(r"(?:(?<!\w)([-$€£]{1,2}))?\\(?:boxed|fbox) ?\{((?:[^{}]|\{[^{}]{0,80}\}){0,300})\}")


def without_latex(text: str) -> str:
    """A box becomes a line that opens with `Answer:`, and keeps a sign or a unit that stands beside it."""
    if text.count("$") > 1:
        text = _MATH.sub(_undelimited, text)
    if "\\" not in text and "{" not in text and "^" not in text:
        return text
    text = _THOUSANDS.sub(",", text).replace("{,}", ",").replace("{.}", ".").replace("~", " ").replace("&=", "=")
    text = _SYMBOL.sub(lambda found: _SYMBOLS.get(found[1], found[0]), text)
    for _ in range(DEEPEST):
        before, text = text, _POWER.sub(lambda found: found[1] or (f"^{found[2]}" if found[2] else "°"), text)
        text = _FRACTION.sub(_fraction, _WITH_UNIT.sub(r"\1 \2", _FONT.sub(r"\1", text)))
        if text == before:
            break
    return _BOX.sub(_answer_line, text)


def _undelimited(found: re.Match[str]) -> str:
    inside = found[1] or ""
    return inside if inside == inside.strip() or inside.lstrip().startswith("\\") else found[0]


def _fraction(found: re.Match[str]) -> str:
    above, below = ((found[place] or found[place + 1] or "").strip() for place in (1, 3))
    mixed = found.string[found.start() - 1 : found.start()].isdigit()
    return " " * mixed + (f"{above}/{below}" if f"{above}{below}".isalnum() else f"({above}) ÷ ({below})")


def _answer_line(box: re.Match[str]) -> str:
    following = " ".join(box.string[box.end() : box.end() + 60].partition("\n")[0].replace("*", "").lower().split())
    ending = " " if unit_at(following, 0)[0] else "\n"
    return f"\nAnswer: {box[1] or ''}{box[2].strip()}{ending}"
