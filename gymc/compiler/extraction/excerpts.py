"""Print the words that a norm rests on, with a mark wherever some are left out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from gymc.compiler.english.tokens import Word
from gymc.compiler.extraction.list_items import Sentence

GAP = "…"


@dataclass(frozen=True)
class Excerpt:
    sentence: Sentence
    start: int
    end: int

    @classmethod
    def whole(cls, sentence: Sentence, *, with_connector: bool = False) -> Excerpt:
        end = sentence.clause.end if sentence.connector and with_connector else sentence.end
        return cls(sentence, sentence.start, end)


def print_passage(excerpts: Sequence[Excerpt], own: Sentence, naming: Word | None = None) -> str:
    """One line for each paragraph. `naming` is a name to print, in square brackets, in the place of a pronoun."""
    several_rules = any(excerpt.sentence.rule is not own.rule for excerpt in excerpts)
    lines: list[str] = []
    last: Excerpt | None = None
    for excerpt in excerpts:
        sentence, text = excerpt.sentence, excerpt.sentence.rule.text
        words = _quote(sentence, excerpt.start, excerpt.end, naming)
        if sentence.borrowed and excerpt.start == sentence.start:
            words = f"{_quote(sentence, *sentence.borrowed, naming)} {GAP} {words}"
        if last is not None and last.sentence.clause is sentence.clause:
            between = text[last.end : (sentence.borrowed or (excerpt.start,))[0]]
            lines[-1] += f"{between if len(between.split()) <= 2 and len(between) < 8 else f' {GAP} '}{words}"
        else:
            words = f"{GAP} {words}" if sentence.link and not sentence.borrowed else words
            lines.append(f"{_marker(sentence, last, several_rules)} {words}".strip())
        last = excerpt
    ending = lines[-1].rstrip(";,.")
    return "\n".join([*lines[:-1], ending if ending.endswith((".”", '."', ".)")) else f"{ending}."])


def _quote(sentence: Sentence, start: int, end: int, naming: Word | None) -> str:
    text = sentence.rule.text
    if naming and naming.rule == sentence.rule.id and start <= naming.start < end:
        return f"{text[start : naming.start]}[{naming.text}]{text[naming.end : end]}"
    return text[start:end]


def _marker(sentence: Sentence, last: Excerpt | None, several_rules: bool) -> str:
    if several_rules and (last is None or last.sentence.rule is not sentence.rule):
        return sentence.citation
    # A line carries its whole path unless the lines above show where it stands.
    above = last.sentence.clause.path if last else None
    parent = sentence.clause.path.removesuffix(sentence.clause.marker)
    return sentence.clause.marker if above is not None and above.startswith(parent) else sentence.clause.path
