"""Where the sentences of a clause begin and end."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gymc.types.rule import Clause, Rule

_LOOK_BACK = 600  # Characters. A bracket that has been open for longer was never closed.
_BREAK = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][”’\")]))\s+(?=[“\"„(¿]?(\w))|(?<=。)(?=(\w))")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[^\W\d]\.){2,}|\b(?:No|Nos|Nr|Mr|Mrs|Ms|Dr|St|Sec|Secs|Art|Abs|Par|Pars|Fig|Vol|Inc|Ltd|Co|cf|vs|approx|"
    r"bzw|vgl|Jan|Feb|Aug|Sept|Oct|Nov|Dec)\.|(?:^|[:,] )\d+\.)$"
)


def sentences(rule: Rule, clause: Clause) -> list[tuple[int, int]]:
    """Offsets in `rule.text`. A doubtful full stop does not split, since half a sentence says something else."""
    result = []
    start = clause.start
    for found in _BREAK.finditer(rule.text, clause.start, clause.end):
        before, following = rule.text[max(start, found.start() - _LOOK_BACK) : found.start()], found[1] or found[2]
        open_bracket = before.count("(") > before.count(")") or before.count("“") > before.count("”")
        if not (following.islower() or following.isdigit() or open_bracket or _ABBREVIATION.search(before[-20:])):
            result.append((start, found.start()))
            start = found.end()
    return [*result, (start, clause.end)] if start < clause.end else result


def all_sentences(rule: Rule) -> Iterator[tuple[Clause, int, int]]:
    for top in rule.clauses:
        for clause in top.walk():
            for start, end in sentences(rule, clause):
                yield clause, start, end


def comparable(text: str) -> str:
    """The words alone, so that two printings of a sentence are equal."""
    return " ".join(re.findall(r"\w+", text.casefold()))
