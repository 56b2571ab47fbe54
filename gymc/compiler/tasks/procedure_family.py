"""The `procedure` family: say in words what a rule asks for in a situation, or which step comes next."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.segmentation import comparable
from gymc.compiler.english.tokens import render, split_words
from gymc.compiler.rules.program import Program, Provision
from gymc.compiler.tasks.draft import Draft, answer, place, posed
from gymc.compiler.tasks.lists import Listed
from gymc.compiler.tasks.situations import Situation, only_act, place_of, situations
from gymc.scorers.registry import score
from gymc.types.rule import Rule
from gymc.types.task import Message

MOST_SITUATIONS = 2
LONGEST_PHRASE = 18
"""Words of a subject or a setting. A question with more is hard to read."""
MOST_WORDS = 160
"""Of a whole rule that a prompt shows."""
MOST_FOR_QUOTING = 0.2
"""The reward that copying out the passage may earn."""

_DUTY = re.compile(
    r"\b(?:must|shall|may not|may only|no [\w ]{1,40} may|required|prohibited|not (?:allowed|permitted))\b", re.I
)
STEPS = re.compile(
    r"\bin (?:the following|this|that|the listed) (?:order|sequence)\b|\b(?:following|these) (?:\w+ )?steps\b|"
    r"\bin (?:order|sequence|turn)[:—]|\b(?:sequence|steps) (?:is|are)\b",
    re.IGNORECASE,
)
_LEANS = re.compile(r"\b(?:following|so|such|it|they|them|this|these|those)\b", re.IGNORECASE)


def plain_wording(program: Program, duty: Provision) -> tuple[str, str, str] | None:
    """Who is bound, to do what, and in what setting, if those words say the whole of the duty's one act."""
    act, anchor = only_act(program, duty), duty.anchor
    if not (act and act.is_english and anchor and anchor.subject and anchor.conduct):
        return None
    subject, conduct = anchor.subject, anchor.conduct.rstrip(".")
    # "Before each outing, the helm inspects the hull" holds a situation of its own.
    front = re.match(rf"(.+), {re.escape(subject)}", act.says, re.IGNORECASE)
    setting = f" {front[1][0].lower()}{front[1][1:]}" if front else ""
    if _LEANS.search(f"{subject} {conduct}") or max(len(subject.split()), len(setting.split())) > LONGEST_PHRASE:
        return None
    if len(_substance(conduct)) < 2 or not _substance(act.says) <= _substance(f"{setting} {subject} {conduct}"):
        return None
    return render(lexicon.uncapitalised(split_words(subject))), conduct, setting


def procedure_drafts(program: Program, duty: Provision, rule: Rule) -> Iterator[Draft]:
    """Only for a paragraph's one duty."""
    act, anchor, wording = only_act(program, duty), duty.anchor, plain_wording(program, duty)
    if not (act and anchor and wording and _is_only_duty(rule, anchor.citation)):
        return
    bound, conduct, setting = wording
    asked = f"require of {bound}" if duty.sort == "must" else f"forbid for {bound}"
    citation = f"rule {anchor.citation}" if anchor.citation[:1].isdigit() else anchor.citation
    for situation in islice(situations(program, duty, act), MOST_SITUATIONS):
        if _is_telling(situation, program, duty.text, has_setting=bool(setting)):
            question = f"What does {citation} {asked}{setting or ' in this situation'}?"
            yield from _unquotable(
                rule,
                [duty.text, *([] if anchor.other_provisions else [rule.text])],
                place_of(rule, anchor),
                f"{duty.label} procedure",
                f"{anchor.subject} {duty.sort} {conduct}.",
                other_rules=anchor.other_provisions,
                scenario=f"{situation.told()} {question}".strip(),
                spans=anchor.spans,
                norm=duty.label,
                facts=(*situation.facts, "asked = conduct"),
                origin=duty.origin,
            )


def next_step_drafts(listed: Listed) -> Iterator[Draft]:
    """Only where the rule says that its items are steps in an order."""
    for done, following in pairwise(listed.items) if STEPS.search(listed.lead_in) else ():
        yield from _unquotable(
            listed.rule,
            [listed.passage],
            place(listed.rule, listed.path),
            comparable(" ".join(sorted(listed.items))),
            f"{following}.",
            other_rules=listed.other_rules,
            scenario=f"Which step does {listed.rule.label}{listed.path} give straight after “{done}”?",
            spans=listed.spans,
        )


def _unquotable(
    rule: Rule, passages: Sequence[str], where: str, key: str, reference: str, **fields: Any
) -> Iterator[Draft]:
    """The task with the first of the passages that cannot be handed back as its answer, if there is one."""
    for passage in passages:
        task = posed("procedure", rule, passage, reference_response=reference, answer=answer(reference), **fields)
        shown = task.model_copy(update={"prompt": (Message(role="user", content=f"{passage}\n\n{task.scenario}"),)})
        copied = max(score(shown, text).reward for text in (passage, rule.text, task.scenario))
        if len(passage.split()) <= MOST_WORDS and copied <= MOST_FOR_QUOTING and score(task, reference).reward == 1:
            yield Draft((task,), frozenset({key}), passage, where)
            return


def _is_only_duty(rule: Rule, citation: str) -> bool:
    """The citation in the question must single the duty out."""
    path = citation.removeprefix(rule.label)
    clauses = [clause for top in rule.clauses for clause in top.walk() if clause.path.startswith(path)]
    return sum(len(_DUTY.findall(rule.text[clause.start : clause.end])) for clause in clauses) <= 1


def _is_telling(situation: Situation, program: Program, passage: str, *, has_setting: bool) -> bool:
    """It has something of the rule's own, beyond "no exception applies", and can be told without the act."""
    if re.match(r"(?:That|Those|Such|It|They|He|She) ", situation.told()):
        return False
    known, variables = _substance(passage), (program.variables[name] for name in situation.values)
    told = (_substance(variable.says) for variable in variables if variable.always is not False)
    return has_setting or any(len(words & known) > len(words) / 2 for words in told)


def _substance(text: str) -> set[str]:
    """The words that carry the meaning, without their inflections."""
    return {lexicon.base(word) for word in comparable(text).split() if word not in word_lists.FUNCTION_WORDS}
