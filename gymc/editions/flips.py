"""Find the cases to which two editions' executable rules give different answers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from gymc.compiler.rules.as_provisions import provisions_in
from gymc.compiler.rules.consistency import review
from gymc.compiler.rules.joining import join, read_entries
from gymc.compiler.rules.judge import Bench, Question
from gymc.compiler.rules.program import Facts, Program, Provision, Variable
from gymc.compiler.rules.prose import noun_of, said
from gymc.compiler.rules.search import TooHardError
from gymc.compiler.scenarios.cases import amounts
from gymc.compiler.scenarios.telling import told
from gymc.compiler.scenarios.twins import Matcher
from gymc.compiler.tasks.spec_tasks import benches
from gymc.decoding import decode
from gymc.seeds import random_for
from gymc.store.gym_folder import SPEC, GymFolder
from gymc.types.frozen import Frozen

DRAWS = 40
"""Cases that are tried for each rule of each edition. They lie near its limits, which is where answers flip."""
MOST_FOR_A_RULE = 10
_ALLOWED = {"complies": "yes", "violates": "no"}


class Flip(Frozen):
    """As a row of an exam, it has the new edition's answer."""

    question: str
    answer: str
    old_answer: str
    rules: tuple[str, ...]
    """Ids in the new edition."""


def flips(old: GymFolder, new: GymFolder, earlier_id: Mapping[str, str]) -> list[Flip]:
    """Only cases that both editions can judge: every fact that either needs is told in the same words in both."""
    if SPEC not in old.manifest.files or SPEC not in new.manifest.files:
        return []
    before, after = _program(old), _program(new)
    old_benches = list(benches(before, review(before).contradictions))
    found: dict[str, list[Flip]] = {}
    for bench in benches(after, review(after).contradictions):
        homes = [_home(rule) for rule in bench.rules]
        wanted = {earlier_id.get(home) for home in homes}
        others = [other for other in old_benches if not wanted.isdisjoint(map(_home, other.rules))]
        # Two duties of one provision can turn on the same facts, and the one at the same place is the counterpart.
        others = [other for other in others if _wordings(other) == _wordings(bench)] or others
        others.sort(key=lambda other: _within(other.rules[0]) != _within(bench.rules[0]))
        if others and not bench.rules[0].is_advice:
            found[bench.rules[0].label] = list(_verdicts(others[0], bench, tuple(dict.fromkeys(homes))))
    for name, node in after.named.items():
        if node.op == "amount" and name in before.named:
            found[name] = list(_amounts(Question(before, before.named[name]), Question(after, node)))
    return [flip for each in found.values() for flip in list(dict.fromkeys(each))[:MOST_FOR_A_RULE]]


def _program(gym: GymFolder) -> Program:
    path = gym.path / SPEC
    entries = read_entries(decode(path.read_bytes(), path), str(path))
    return join(provisions_in(gym.rules()), [entries]).program(gym.manifest.language)


def _home(rule: Provision) -> str:
    return rule.anchor.provision if rule.anchor else rule.label


def _within(rule: Provision) -> str:
    return rule.label.removeprefix(_home(rule))


def _wording(variable: Variable) -> tuple[object, ...]:
    return variable.says, variable.node.kind, variable.choices


def _wordings(question: Question) -> dict[tuple[object, ...], str]:
    return {_wording(question.program.variables[name]): name for name in question.variables}


def _carried(facts: Facts, source: Question, target: Question) -> Facts:
    """Under the other edition's names, without those that it does not speak of."""
    names = _wordings(target)
    wordings = ((_wording(source.program.variables[name]), value) for name, value in facts.items())
    return {names[wording]: value for wording, value in wordings if wording in names}


def _cases(old: Question, new: Question, drawn: Iterable[Iterable[Facts]]) -> Iterator[tuple[Facts, Facts, str]]:
    """Each edition's draws as the facts of both, and the words that tell them."""
    for source, cases in zip((old, new), drawn, strict=True):
        for facts in cases:
            names = sorted(facts, key=source.program.positions.__getitem__)
            story = " ".join(told(source.program.variables[name], facts[name]) for name in names)
            yield _carried(facts, source, old), _carried(facts, source, new), story


def _verdicts(old: Bench, new: Bench, rules: tuple[str, ...]) -> Iterator[Flip]:
    def drawn(bench: Bench) -> Iterator[Facts]:
        pairs = islice(Matcher(bench, random_for(0, "diff")).twins(), DRAWS)
        # A value that was drawn for another unit is no round number in the rule's own.
        return (facts for pair in pairs if not pair.units for facts in pair.facts)

    for before, after, story in _cases(old, new, map(drawn, (old, new))):
        with suppress(TooHardError):
            judged = (old.judge(before, old.program.conceivable), new.judge(after, new.program.conceivable))
            then, now = (_ALLOWED.get(each.verdict) if each else None for each in judged)
            if then and now and then != now:
                question = f"{story} Does that comply with {new.rules[0].citation}?"
                yield Flip(question=question, answer=now, old_answer=then, rules=rules)


def _amounts(old: Question, new: Question) -> Iterator[Flip]:
    def drawn(question: Question) -> Iterator[Facts]:
        return (facts for facts, _ in islice(amounts(question, random_for(0, "diff")), DRAWS))

    def answer(question: Question, facts: Facts) -> str | None:
        values = list(question.answers(facts, question.program.conceivable, assuming=False))
        return said(question.node, values[0]) if len(values) == 1 and values[0] is not None else None

    setters = new.program.setters[new.node.name]
    asked = setters[0].question or f"What is {noun_of(setters[0])}?"
    for before, after, story in _cases(old, new, map(drawn, (old, new))):
        with suppress(TooHardError):
            if (then := answer(old, before)) and (now := answer(new, after)) and then != now:
                rules = tuple(dict.fromkeys(map(_home, new.program.with_support(setters))))
                yield Flip(question=f"{story} {asked}".strip(), answer=now, old_answer=then, rules=rules)
