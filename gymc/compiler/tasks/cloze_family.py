"""The `cloze` family: a sentence of a rule with a number or a word left out."""

from __future__ import annotations

from gymc.compiler.english.segmentation import comparable
from gymc.compiler.tasks.draft import Draft, answer, place, posed
from gymc.compiler.tasks.passages import SUBSTANTIAL, Passage
from gymc.compiler.tasks.setting import AMOUNT, Setting
from gymc.compiler.tasks.substitutes import WORD
from gymc.compiler.tasks.wording import GAP, INSTRUCTIONS


def cloze(passage: Passage, setting: Setting) -> Draft | None:
    text, counts = passage.text, setting.concordance.word_counts
    if len(text) < SUBSTANTIAL or GAP in text or not setting.concordance.is_unique(passage):
        return None
    # A word that the book uses again can be learned from it. The rarest of those says most about this rule.
    words = [word for word in WORD.finditer(text) if len(word[0]) > 5 and setting.substitutes.has_substance(word[0])]
    terms = sorted((w for w in words if counts[w[0].casefold()] > 1), key=lambda word: counts[word[0].casefold()])
    for found in [*AMOUNT.finditer(text), *terms]:
        before, after = text[: found.start()], text[found.end() :]
        scenario = before + GAP + after
        shown = comparable(f"{INSTRUCTIONS['cloze']['alone']} {place(passage.rule)} {scenario}")
        if comparable(found[0]) not in shown and not _has_another_filling(before, after, passage):
            task = posed(
                "cloze",
                passage.rule,
                "",
                scenario=scenario,
                reference_response=found[0],
                answer=answer(found[0]),
                spans=(passage.span,),
            )
            return Draft((task,), frozenset({setting.concordance.key(passage)}))
    return None


def _has_another_filling(before: str, after: str, passage: Passage) -> bool:
    """A rule may say the same of two things: "Category 2 needs a label" and "Category 3 needs a label"."""
    opening, ending = comparable(before), comparable(after)
    lines = (comparable(line) for line in passage.rule.text.splitlines())
    return sum(min(line.count(opening or ending), line.count(ending or opening)) for line in lines) > 1
