"""The families that need no parsing, and so work in any language: `locate`, `altered` and `cloze`."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.sentences import comparable
from gymc.compiler.tasks import wording
from gymc.compiler.tasks.draft import Draft, answer, as_twins, heading, new_task
from gymc.compiler.tasks.passages import Concordance, Passage
from gymc.scorers.reading import bare_label, mentions
from gymc.seeds import random_for
from gymc.types.rule import Rule
from gymc.types.task import Task

OPTIONS = 4
SUBSTANTIAL = 45
"""Characters. A shorter passage is too little to place or to fill in."""

# A number that counts something, as against one in a reference or a date.
_AMOUNT = re.compile(r"(?<![\w.,/(§-])(?<!§ )\d+(?:[.,]\d+)*(?= [^\W\d]|%)")
_WORD = re.compile(r"(?<![\w'’-])[^\W\d_]{2,}(?![\w'’-])")


@dataclass(frozen=True)
class Setting:
    concordance: Concordance
    titled: Sequence[Rule]
    """The rules that may be offered as distractors."""
    rng: random.Random


def _locate(passage: Passage, setting: Setting) -> tuple[Task, ...]:
    rule = passage.rule
    if not rule.title or len(passage.text) < SUBSTANTIAL or not setting.concordance.is_unique(passage):
        return ()
    options = [rule]
    for other in setting.rng.sample(setting.titled, min(len(setting.titled), 5 * OPTIONS)):
        if len(options) < OPTIONS and not any(_confusable(other, option) for option in options):
            options.append(other)
    if len(options) < OPTIONS or any(mentions(passage.text, option.label) for option in options):
        return ()
    setting.rng.shuffle(options)
    task = new_task(
        "locate",
        rule,
        wording.LOCATE.format(options="\n".join(map(heading, options)), scenario=passage.text),
        scenario=passage.text,
        reference_response=rule.label,
        answer=answer(rule.label),
        choices=tuple(option.label for option in options),
        distractors=tuple(option.id for option in options if option is not rule),
        spans=(passage.span,),
    )
    return (task,)


def _confusable(one: Rule, other: Rule) -> bool:
    same_name = comparable(one.title) == comparable(other.title) or bare_label(one.label) == bare_label(other.label)
    return same_name or mentions(heading(one), other.label) or mentions(heading(other), one.label)


def _altered(passage: Passage, setting: Setting) -> tuple[Task, ...]:
    changed = _change(passage, setting.rng)
    if changed is None or comparable(changed) in comparable(passage.rule.text):
        return ()
    tasks = [
        new_task(
            "altered",
            passage.rule,
            wording.ALTERED.format(heading=heading(passage.rule), passage=passage.text, scenario=quotation),
            scenario=quotation,
            reference_response=label,
            answer=answer(label),
            choices=("exact", "altered"),
            spans=(passage.span,),
        )
        for quotation, label in setting.rng.sample([(passage.text, "exact"), (changed, "altered")], 2)
    ]
    return as_twins(*tasks)


def _change(passage: Passage, rng: random.Random) -> str | None:
    text = passage.text
    words = list(_WORD.finditer(text))
    opposites = dict(wording.OPPOSITES)
    edits = [(word, opposites[word[0]]) for word in words if word[0] in opposites]
    edits += [(n, str(int(n[0][0]) % 9 + 1) + n[0][1:]) for n in _AMOUNT.finditer(text)]
    if not edits and len(words) > 1:
        target, other = rng.sample(words, 2)
        # A word from elsewhere in the rule, if there is one, since a repeated word would give the change away.
        elsewhere = [word for word in _WORD.findall(passage.rule.text) if word not in text]
        edits = [(target, rng.choice(elsewhere or [other[0]]))]
    if not edits:
        return None
    found, replacement = rng.choice(edits)
    return text[: found.start()] + replacement + text[found.end() :]


def _cloze(passage: Passage, setting: Setting) -> tuple[Task, ...]:
    text, counts = passage.text, setting.concordance.word_counts
    if len(text) < SUBSTANTIAL or wording.GAP in text or not setting.concordance.is_unique(passage):
        return ()
    # A word that the book uses again can be learned from it. The rarest of those says most about this rule.
    terms = [word for word in _WORD.finditer(text) if len(word[0]) > 5 and counts[word[0].casefold()] > 1]
    for found in [*_AMOUNT.finditer(text), *sorted(terms, key=lambda word: counts[word[0].casefold()])]:
        scenario = text[: found.start()] + wording.GAP + text[found.end() :]
        prompt = wording.CLOZE.format(heading=heading(passage.rule), scenario=scenario)
        if comparable(found[0]) not in comparable(prompt):
            fields = {"reference_response": found[0], "answer": answer(found[0]), "spans": (passage.span,)}
            return (new_task("cloze", passage.rule, prompt, scenario=scenario, **fields),)
    return ()


FAMILIES: tuple[Callable[[Passage, Setting], tuple[Task, ...]], ...] = (_locate, _altered, _cloze)


def textual_drafts(
    rule: Rule, concordance: Concordance, titled: Sequence[Rule], *, most: int, seed: int
) -> Iterator[Draft]:
    """Each passage serves one family, so that no task shows the answer to another."""
    rng = random_for(seed, "textual", rule.id)
    setting = Setting(concordance, titled, rng)
    passages = rng.sample(concordance.passages[rule.id], len(concordance.passages[rule.id]))
    passages.sort(key=lambda passage: len(passage.text) < SUBSTANTIAL)
    first, made = rng.randrange(len(FAMILIES)), 0
    for passage in passages:
        if made == most or (made and len(passage.text) < SUBSTANTIAL):
            return
        turn = (FAMILIES[(first + made + shift) % len(FAMILIES)] for shift in range(len(FAMILIES)))
        if tasks := next(filter(None, (family(passage, setting) for family in turn)), ()):
            made += 1
            yield Draft(tasks, frozenset({comparable(passage.text)}))
