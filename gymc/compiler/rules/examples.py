"""Check a spec's worked examples against its rules."""

from __future__ import annotations

from collections.abc import Sequence

from gymc.compiler.english.phrasing import listing
from gymc.compiler.rules.consistency import Contradiction
from gymc.compiler.rules.judge import Bench, Question
from gymc.compiler.rules.program import Program, WorkedExample
from gymc.compiler.rules.prose import said, stated
from gymc.compiler.rules.search import TooHardError
from gymc.compiler.rules.specfile import MistakeError

_CURE = "Correct the example or the rule."


def check_examples(program: Program, contradictions: Sequence[Contradiction]) -> None:
    for example in program.examples:
        try:
            with program.file.at(*example.place):
                _check_facts(program, example)
            with program.file.at(*example.place, "verdict"):
                _check_verdict(program, example, contradictions)
            for name in example.amounts:
                with program.file.at(*example.place, "amounts", name):
                    _check_amount(program, example, name)
        except TooHardError:
            raise program.file.error(example.place, "leaves too much unknown to be checked. Give more facts.") from None


def _check_facts(program: Program, example: WorkedExample) -> None:
    for name, value in example.given.items():
        if not program.declared[name].low <= value <= program.declared[name].high:
            raise MistakeError(f"{stated(program, {name: value})[0]} is out of range. Correct it, or `min` and `max`.")
    if not Question(program, program.assumed(tuple(example.given))).answers(example.given, program.declared):
        raise MistakeError("these facts break an assumption under `assume`. Correct one of the two.")


def _check_verdict(program: Program, example: WorkedExample, contradictions: Sequence[Contradiction]) -> None:
    if example.verdict is None:
        return
    duties = [rule for rule in program.rules if rule.is_duty]
    governed = [rule for rule in duties if set(rule.act.variables) & set(example.given)]
    touched = [rule for rule in duties if set(rule.applies.variables) & set(example.given)]
    # A rule on `paid >= fee` is not called up by a fact that only the fee uses, if another rule governs that fact.
    direct = [r for r in governed if any(n.name in example.given for n in r.act.walk(through_names=False))]
    chosen = list(example.rules) or [*(direct or governed or touched), *filter(None, [example.by])]
    rules = [r for r in program.rules if any(r in (one, *one.overrides, *one.overridden_by) for one in chosen)]
    if not any(rule.is_duty for rule in rules):
        raise MistakeError("no duty bears on these facts. Name one under `rules`, or give other facts.")
    bench = Bench(program, rules, (each.holds for each in contradictions if set(each.rules) <= set(rules)))
    if (judgement := bench.judge(example.given)) is None:
        raise MistakeError(f"the rules contradict each other here, or lack an amount, and give no verdict. {_CURE}")
    reason = f"`{judgement.clause}` in {judgement.rules[0].label}"
    reason += f", which needs {judgement.missing[0]}" if judgement.missing else ""
    if judgement.verdict != example.verdict:
        raise MistakeError(
            f"the example says {example.verdict}, but the rules give {judgement.verdict}, by {reason}. {_CURE}"
        )
    if example.by and example.by not in judgement.rules:
        raise MistakeError(f"the example says that {example.by.label} decides, but it is {reason}. {_CURE}")


def _check_amount(program: Program, example: WorkedExample, name: str) -> None:
    node = program.named[name]
    found = list(Question(program, node).answers(example.given, program.declared))
    if len(found) > 1:
        missing = [variable for variable in node.variables if variable not in example.given]
        raise MistakeError(f"{name} depends on facts that are not given. Add {listing(missing, 'or')}.")
    if found[0] is None:
        raise MistakeError(f"no rule sets {name} here, or two set it differently. {_CURE}")
    if found[0] != example.amounts[name]:
        expected, actual = said(node, example.amounts[name]), said(node, found[0])
        raise MistakeError(f"the example says that {name} is {expected}, but the rules give {actual}. {_CURE}")
