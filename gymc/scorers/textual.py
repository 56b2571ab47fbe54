"""Score the families whose answer is a label, one of two words, or a missing word."""

from __future__ import annotations

import re

from gymc.scorers.reading import Scorable, label_pattern, one_of, plain, said, word_patterns
from gymc.types.score import Score

_PREAMBLE = re.compile(r"^(?:the )?(?:answer|missing (?:word|number))(?: is:?|:) ")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+")


def _judge(task: Scorable, given: str | None, problem: str, right: bool) -> Score:
    why = problem or ("Right." if right else f"The answer is {task.answer['text']}.")
    return Score(float(right), {"parsed": float(given is not None), "correct": float(right)}, why, given)


def score_locate(task: Scorable, response: str) -> Score:
    label, problem = one_of(said(response), {choice: label_pattern(choice) for choice in task.choices})
    return _judge(task, label, problem, label == task.answer["text"])


def score_altered(task: Scorable, response: str) -> Score:
    word, problem = one_of(said(response), word_patterns(task.choices))
    return _judge(task, word, problem, word == task.answer["text"])


def score_cloze(task: Scorable, response: str) -> Score:
    """The whole response must be the missing word, so a list of guesses earns nothing."""
    word = _PREAMBLE.sub("", said(response)).strip("\"'“”‘’ ").removesuffix(".").strip("\"'“”‘’ ")
    if not word or " " in word:
        return _judge(task, None, "The response is not one word or number.", False)
    return _judge(task, word, "", _ungrouped(word) == _ungrouped(plain(task.answer["text"])))


def _ungrouped(word: str) -> str:
    return word.replace(",", "") if _THOUSANDS.fullmatch(word) else word
