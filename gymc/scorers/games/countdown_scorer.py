"""Countdown: reach `target` from `nums`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from gymc.scorers.games.arithmetic import Number, is_number, tokens_of, value_of
from gymc.scorers.games.tags import as_replies, blocks
from gymc.scorers.thinking import without_thinking
from gymc.types.score import Score


class Mode(NamedTuple):
    boxed: bool = False
    """The answer stands in `\\boxed{}`, and may leave numbers out."""
    partial: bool = False
    missing: float = 0.0
    wrong: float = 0.0


MODES = {
    "binary": Mode(),
    "partial": Mode(partial=True),
    "tinyzero": Mode(wrong=0.1),
    "cookbook": Mode(boxed=True, missing=-0.1),
    "cookbook-partial": Mode(boxed=True, partial=True, missing=-0.1),
}
MOST_NUMBERS = 20

_LATEX_SIGNS = {"times": "*", "cdot": "*", "div": "/"}
_LATEX = re.compile(r"\\(times|cdot|div|left|right|[,;! ])|[$`]")
_FRACTION_PIECE = re.compile(r"\\[dt]?frac\s*\{|\}\s*\{|[{}]")


def score_countdown(answer: Mapping[str, Any], replies: Sequence[str]) -> Score:
    """Only the last reply counts, and not its thinking."""
    mode, target = MODES[answer.get("reward_mode", "binary")], answer["target"]
    written = _written(without_thinking(replies[-1]) if replies else "", mode)
    if written is None:
        place = "\\boxed{}" if mode.boxed else "<answer></answer>"
        return Score(mode.missing, _parts(parsed=False), f"The response has no answer in {place}.")
    shown = " ".join(written.split())[:200]
    try:
        value = _value(_without_latex(written), target, answer["nums"], mode)
    except ValueError as fault:
        return Score(mode.wrong, _parts(), f"The expression is not legal: {fault}.", shown)
    if value == target:
        return Score(1.0, _parts(closeness=1.0, correct=True), f"The expression makes {target}.", shown)
    closeness = float(1 - min(abs(Fraction(value - target, target)), Fraction(1))) if target else 0.0
    reward = 0.3 + 0.3 * closeness if mode.partial else mode.wrong
    return Score(reward, _parts(closeness=closeness), f"The expression makes {value}, not {target}.", shown)


def of_reference(reference: Any, response: str | Sequence[str]) -> Score:
    """`{"target", "nums"}`, or TinyZero's `numbers`, with an optional `reward_mode`."""
    fields = reference.get("ground_truth", reference) if isinstance(reference, Mapping) else None
    if not isinstance(fields, Mapping):
        raise ValueError('the reference must be an object, such as {"target": 36, "nums": [79, 17, 60]}')
    nums, mode = fields.get("nums", fields.get("numbers")), fields.get("reward_mode", fields.get("mode", "binary"))
    if not isinstance(nums, list | tuple) or not 0 < len(nums) <= MOST_NUMBERS or min(map(_whole, nums)) < 0:
        raise ValueError(f'"nums" must be a list of 1 to {MOST_NUMBERS} whole numbers, none negative')
    if not isinstance(mode, str) or mode not in MODES:
        raise ValueError(f'"reward_mode" must be one of {", ".join(MODES)}')
    answer = {"target": _whole(fields.get("target")), "nums": list(map(_whole, nums)), "reward_mode": mode}
    return score_countdown(answer, as_replies(response))


def _whole(value: Any) -> int:
    if not re.fullmatch(r"-?[0-9]{1,50}(\.0)?", text := str(value)):
        raise ValueError('"target" and each of "nums" must be a whole number')
    return int(text.removesuffix(".0"))


def _parts(*, parsed: bool = True, closeness: float | None = None, correct: bool = False) -> dict[str, float]:
    legal = closeness is not None
    return {"correct": float(correct), "parsed": float(parsed), "legal": float(legal), "closeness": closeness or 0.0}


def _written(reply: str, mode: Mode) -> str | None:
    if not mode.boxed:
        return found[-1] if (found := blocks(reply, "answer")) else None
    _, opened, rest = reply.rpartition("\\boxed{")
    depth = 1
    for brace in re.finditer("[{}]", rest if opened else ""):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return rest[: brace.start()]
    return None


def _without_latex(text: str) -> str:
    closers: list[str] = []

    def rewrite(piece: re.Match[str]) -> str:
        if piece[0][0] != "}":
            closers.append(")" if piece[0] == "{" else "/")
            return "(" if piece[0] == "{" else "(("
        closer = closers.pop() if closers else ")"
        if piece[0] == "}":
            return closer
        closers.append("))")
        return ")/(" if closer == "/" else ")("

    return _FRACTION_PIECE.sub(rewrite, _LATEX.sub(lambda found: _LATEX_SIGNS.get(found[1], " "), text))


def _value(text: str, target: int, nums: Sequence[int], mode: Mode) -> Number:
    """An expression may say what it equals, on either side."""
    sides = [tokens_of(side) for side in text.split("=", 2)]
    if len(sides) > 2:
        raise ValueError("it has more than one =")
    if len(sides) == 2 and _is_integer(sides[0]) and not _is_integer(sides[1]):
        sides.reverse()
    used, given = Counter(filter(is_number, sides[0])), Counter(map(str, nums))
    if not (used <= given if mode.boxed else used == given):
        listed = ", ".join(map(str, nums))
        raise ValueError(f"it must use only {listed}, each {'at most' if mode.boxed else 'exactly'} once")
    value = value_of(sides[0])
    if len(sides) == 2 and not (_is_integer(sides[1]) and value_of(sides[1]) in (value, target)):
        raise ValueError("what follows the = is neither its value nor the target")
    return value


def _is_integer(tokens: Sequence[str]) -> bool:
    return bool(tokens) and is_number(tokens[-1]) and list(tokens[:-1]) in ([], ["-"])
