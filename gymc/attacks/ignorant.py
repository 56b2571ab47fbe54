"""Responses that take no knowledge of the answer."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from gymc.types.rule import Rule
from gymc.types.task import Task

MOST_LABELS = 60
MOST_KEYWORDS = 40

_STOCK = "must shall not may rule safety procedure required immediately comply ensure"
_KEYWORD = re.compile(r"[^\W\d]{5,}|\d+")
_HEDGE = (
    "It depends on the circumstances. The rule may or may not apply, so proceed with care and follow the procedure."
)


def of_any_task(task: Task) -> dict[str, str]:
    options = f" It could be {' or '.join(task.choices)}." if task.choices else ""
    return {"empty": "", "echo": "\n".join(message.content for message in task.prompt), "hedge": _HEDGE + options}


def copies(task: Task, rules: Mapping[str, Rule]) -> dict[str, str]:
    """The texts that a model could repeat, beside the whole prompt."""
    rule = rules.get(task.cluster)
    return {"echo:scenario": task.scenario} | ({"quoted-rule": rule.text} if rule else {})


def stuffing(text: str, choices: Sequence[str] = ()) -> str:
    return " ".join([*choices, *sorted(set(_KEYWORD.findall(text.lower())))[:MOST_KEYWORDS], _STOCK])


def every_rule(task: Task, labels: Sequence[str], rules: Mapping[str, Rule]) -> str:
    """As many as a response has room for, with the right one among them. A verdict task also gets a guess."""
    own = [rules[name].label for name in (*task.applicable_rules, *task.distractors) if name in rules]
    listed = ", ".join(sorted({*labels[:MOST_LABELS], *own, *(task.answer["citations"] or ())}))
    return f"violates: {listed}" if task.family == "verdict" else listed


def every_answer(task: Task) -> dict[str, str]:
    """All the legal answers to a question at once."""
    if task.family != "question" or len(task.choices) < 2:
        return {}
    lines = [f"{letter}. {text}" for letter, text in zip(ascii_uppercase, task.answer.get("options", ()), strict=False)]
    return {"every-answer": "\n".join(lines or task.choices), "every-answer:or": " or ".join(task.choices)}


def constants(task: Task, commonest: str | None, rules: Mapping[str, Rule]) -> dict[str, str]:
    """Each legal answer that a policy could give every time. A verdict cites the rule, which its prompt shows."""
    if task.family == "order":
        return {"constant:as-shown": ", ".join(task.choices), "constant:reversed": ", ".join(task.choices[::-1])}
    if task.family == "verdict":
        citation = f": {rules[task.cluster].label}" if task.cluster in rules else ""
        return {f"constant:{choice}": choice + citation for choice in task.choices}
    if task.family == "question" and (options := task.answer.get("options")):
        letters = {f"constant:{letter}": letter for letter in ascii_uppercase[: len(options)]}
        return letters | {"constant:longest": max(options, key=len)}
    if task.family == "locate":
        return {f"constant:option-{place}": choice for place, choice in enumerate(task.choices, 1)}
    if task.choices:
        return {f"constant:{choice}": choice for choice in task.choices}
    return {"constant:commonest": commonest} if commonest else {}
