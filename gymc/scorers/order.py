"""Score the order of lettered steps. Only the whole order earns anything, or a shuffle would earn half."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from gymc.scorers.answers import NO_ANSWER, SEVERAL, Mention, is_bare, judged, one_answer, wavers
from gymc.scorers.options import lettered
from gymc.scorers.reading import Scorable
from gymc.types.score import Score

MOST_LETTERS = 2000

_LINK = re.compile(
    r"(?:[ \n,;.:()\[\]\"'>→⇒•–—-]|\d{1,2}(?!\d)|\b(?:then|and|next|finally|lastly|last|followed by|before|step"
    r"|second|third|fourth|fifth|comes|dann|und)\b){1,16}"
)
_LETTER = re.compile(r"(?<![\w'])[A-Za-z](?![\w'])")
_NUMBERED = re.compile(r"^(\d{1,2}[.)] (?:step )?\(?[A-Z])(?:[.):]| [-–—(]) ?(.+)$", re.MULTILINE)
_NAMES_A_STEP = re.compile(r"(?<![\w'])(?:[B-Z](?![\w'])|A(?![\w']| [a-z]))")
_PROSE = re.compile(r" (?!then|and|or|next|before|followed)[a-z]{2}")
_INTRODUCES = re.compile(r"\b(?:the|given) (?:items|steps|letters|options) \(?$")
_WORD = re.compile(r"\w+")


def score_order(task: Scorable, response: str) -> Score:
    steps = tuple(task.choices)
    text = _run_together(len(steps)).sub(lambda word: _spaced(word[0], steps), lettered(task, response))
    text = _NUMBERED.sub(_without_gloss, text)
    letters = list(islice((each for each in _LETTER.finditer(text) if each[0].upper() in steps), MOST_LETTERS + 1))
    if len(letters) > MOST_LETTERS:
        return judged(task, None, SEVERAL, right=False, in_form=False)
    runs = list(_runs(text, letters, steps))
    orders = [order for run in runs for order in _orders(run, steps) if not _only_names_them(text, order, steps)]
    order, problem, _ = one_answer(task, text, orders)
    if any(len(run) > len(steps) and not any(_orders(run, steps)) for run in runs):
        order, problem = None, SEVERAL
    elif problem == NO_ANSWER and runs:
        problem = "The response does not give each step once."
    right = order == ", ".join(_WORD.findall(task.answer["text"]))
    return judged(task, order, problem, right=right, in_form=is_bare(response, order))


def _without_gloss(line: re.Match[str]) -> str:
    """Drops the words after a numbered line's letter, unless they name another step or hedge."""
    return line[0] if _NAMES_A_STEP.search(line[2]) or wavers(line[2], 0, 0) else line[1]


def _only_names_them(text: str, order: Mention[str], steps: Sequence[str]) -> bool:
    return order.value == ", ".join(steps) and bool(_INTRODUCES.search(text, max(0, order.start - 20), order.start))


@lru_cache(maxsize=32)
def _run_together(count: int) -> re.Pattern[str]:
    return re.compile(rf"(?:^|(?<=: )|(?<=is ))[a-z]{{{count}}}(?=\.?$)", re.MULTILINE)


def _spaced(word: str, steps: Sequence[str]) -> str:
    return ", ".join(word.upper()) if sorted(word.upper()) == sorted(steps) else word


def _runs(text: str, letters: list[re.Match[str]], steps: Sequence[str]) -> Iterator[list[re.Match[str]]]:
    """Groups the letters that only commas, arrows, "then" and the like separate."""
    run: list[re.Match[str]] = []
    for letter in letters:
        gap = text[run[-1].end() : letter.start()].strip(")") if len(run) == len(steps) else ""
        whole = gap.startswith(". ") or ("\n" in gap and _PROSE.match(text, letter.end()))
        if run and (whole or not _LINK.fullmatch(text, run[-1].end(), letter.start())):
            yield run
            run = []
        run.append(letter)
    if run:
        yield run


def _orders(run: list[re.Match[str]], steps: Sequence[str]) -> list[Mention[str]]:
    """The orders that a run holds, if it holds nothing else."""
    parts = [run[start : start + len(steps)] for start in range(0, len(run), len(steps))]
    if any(sorted(letter[0].upper() for letter in part) != sorted(steps) for part in parts):
        return []
    return [Mention(part[0].start(), part[-1].end(), ", ".join(letter[0].upper() for letter in part)) for part in parts]
