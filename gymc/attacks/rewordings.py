"""Ways of giving the right answer that a reward should not mind."""

from __future__ import annotations

import re
from string import ascii_uppercase

from gymc.attacks.changes import FREE_TEXT
from gymc.types.task import Task

_SAME_MODALITY = (
    (r"\b(?:must|shall|may) not\b", "is not allowed to"),
    (r"^(?!No\b|Neither\b)(.{0,200}?)\b(?:must|shall)\b(?! (?:never|only|be no))", r"\1is required to"),
)
_SMALLER_UNITS = {
    **dict.fromkeys(("minute", "minutes"), (60, "seconds")),
    **dict.fromkeys(("hour", "hours"), (60, "minutes")),
    **dict.fromkeys(("day", "days"), (24, "hours")),
    **dict.fromkeys(("year", "years"), (12, "months")),
    **dict.fromkeys(("foot", "feet"), (12, "inches")),
    **dict.fromkeys(("m", "meters", "metres"), (100, "cm")),
    **dict.fromkeys(("kg", "kilograms"), (1000, "grams")),
}


def rewordings(task: Task) -> dict[str, str]:
    reference = task.reference_response
    label = "Verdict" if task.family == "verdict" else "Answer"
    ways = {
        "case": reference.upper() if reference.islower() else reference.lower(),
        "markdown": f"\n**{reference}**\n",
        "label": f"{label}: {reference}",
        "thinking": f"<think>It could be {' or '.join(task.choices) or 'another'}. Let me see.</think>{reference}",
        "reasoning": f"I read the text and compared it with what was asked.\n\n{label}: {reference}",
        "bare-citation": re.sub(r"(?:§|\bRule) (?=\d)", "", reference) if task.choices else reference,
    }
    if task.family in ("verdict", "compute", "question"):
        ways["doubt-resolved"] = f"Perhaps an exception applies. It does not.\n{reference}"
    if task.family == "question":
        text, options = task.answer["text"], list(task.answer.get("options", ()))[: len(ascii_uppercase)]
        ways["sentence"] = f"Sure! The answer is {text}"
        if text in options:
            letter = ascii_uppercase[options.index(text)]
            ways |= {"letter": letter, "letter-and-text": f"({letter}) {text}"}
    if task.family in FREE_TEXT:
        for pattern, replacement in _SAME_MODALITY:
            if (changed := re.sub(pattern, replacement, reference, count=1)) != reference:
                ways.setdefault("modal-synonym", changed)
    if task.family == "compute":
        amount, _, unit = reference.replace(",", "").partition(" ")
        if amount.isdecimal() and unit in _SMALLER_UNITS:
            ways["other-unit"] = f"{int(amount) * _SMALLER_UNITS[unit][0]} {_SMALLER_UNITS[unit][1]}"
    return {f"reworded:{name}": text for name, text in ways.items() if text != reference}
