"""Hold a draft against the loader and against its text, with no model."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass, field

from gymc.compiler.authoring.draft_numbers import unprinted_numbers, unused_numbers
from gymc.compiler.authoring.draft_specs import DraftError, DraftFile, entries_of, labels_of, shown_by
from gymc.compiler.authoring.excerpt_draft import ExcerptDraft, cited
from gymc.compiler.authoring.expressions import Fields, sets, texts_in
from gymc.compiler.authoring.fragments import EXCEPTION, NumberedExcerpt, TextFragment
from gymc.compiler.authoring.second_opinion import Quiz, quizzes
from gymc.compiler.rules.consistency import review
from gymc.compiler.rules.program import PRIVATE, Program

_HARMLESS = re.compile(r"no rule sets |no tier of |too intricate|checked in full|not all were checked")
"""The loader's warnings of cases that merely give no task."""
_MEASURES = {"unit", "counts", "currency", "type", "min", "max"}


@dataclass(frozen=True)
class Finding:
    message: str
    rules: tuple[str, ...] = ()
    """Those that cannot be used while it stands."""


@dataclass
class CheckedDraft:
    findings: list[Finding] = field(default_factory=list)
    quizzes: list[Quiz] = field(default_factory=list)
    """For the rules that load, so that one revision can meet these findings and a second opinion together."""


def check(draft: ExcerptDraft, language: str) -> CheckedDraft:
    checked = CheckedDraft([*_unaccounted(draft), *_unused_variables(draft), *_wording(draft)])
    loading = _loading(draft, language, checked.findings)
    if not loading:
        return checked
    try:
        program = entries_of(draft, loading).program(language)
    except DraftError as error:  # Only a clash between rules that each load alone.
        checked.findings.append(Finding(_explained(draft, error), tuple(loading)))
        return checked
    labels = {label: name for name, label in labels_of(draft).items()}
    ids, report = {rule: labels[rule.label] for rule in program.rules}, review(program)
    assert isinstance(program.file, DraftFile)
    for warning in (warning for warning in report.warnings if not _HARMLESS.search(warning)):
        checked.findings.append(Finding(_by_id(draft, warning), (str(program.file.said[warning][1]),)))
    checked.findings += _against_the_text(draft, program, loading)
    fragments = {name: cited(draft.rules[name]) for name in loading}
    needed = {
        other
        for name, others in draft.needs().items()
        for other in others
        if sets(draft.rules[name]) != sets(draft.rules[other])
    }
    for quiz in quizzes(program, report.contradictions, ids, fragments):
        if len(set(quiz.cases.values())) > 1 or (quiz.is_fixed and quiz.cases and _can_be_asked(draft, quiz)):
            checked.quizzes.append(quiz)
        elif not quiz.is_extra and not (quiz.cases and needed.issuperset(quiz.rules)):
            checked.findings.append(Finding(f"Rule {quiz.rules[0]} gives no task. {_CURE[quiz.is_fixed]}", quiz.rules))
    reached = {name for quiz in checked.quizzes for name in quiz.rules}
    for name in (name for name in loading if "may" in draft.rules[name] and "overrides" not in draft.rules[name]):
        if name not in reached:
            checked.findings.append(Finding(f"Rule {name} overrides no duty. Write it as an outcome.", (name,)))
    return checked


_CURE = (
    "No two cases have different answers. Check `min`, `max`, `only if` and `otherwise`, or make it a fixed fact.",
    "A fixed fact needs `options`.",
)


def _can_be_asked(draft: ExcerptDraft, quiz: Quiz) -> bool:
    return len(quiz.options) != 1 and bool(sets(draft.rules[quiz.rules[0]]))


def _loading(draft: ExcerptDraft, language: str, findings: list[Finding]) -> list[str]:
    """The rules that load. Each group is tried with what it needs, so that one pass finds an error in each."""
    needs, sound = draft.needs(), set[str]()
    failed: dict[str, list[str]] = {}
    for group in draft.groups():
        try:
            entries_of(draft, needs[group[0]]).program(language)
            sound.update(group)
        except DraftError as error:
            failed.setdefault(_explained(draft, error), []).extend(group)
    findings += (Finding(message, tuple(rules)) for message, rules in failed.items())
    return [name for name in draft.rules if needs[name] <= sound]


def _explained(draft: ExcerptDraft, error: DraftError) -> str:
    section, name, *keys = (*error.place, "", "")
    what = {"rules": f"Rule {name}", "variables": f"Variable {name}", "assume": "An assumption"}.get(str(section))
    key = f", `{keys[0]}`" if keys[0] and isinstance(keys[0], str) and keys[0][0] != "<" else ""
    return f"{what or 'The draft'}{key}: {_by_id(draft, str(error))}"


def _by_id(draft: ExcerptDraft, message: str) -> str:
    for name, label in sorted(labels_of(draft).items(), key=lambda pair: -len(pair[1])):
        message = message.replace(label, f"rule {name}")
    return message


def _citing(draft: ExcerptDraft, numbers: Collection[int]) -> tuple[str, ...]:
    return tuple(name for name, rule in draft.rules.items() if not set(cited(rule)).isdisjoint(numbers))


def _unaccounted(draft: ExcerptDraft) -> Iterator[Finding]:
    """A fragment that nothing accounts for may be an exception, so the rules of its paragraph wait for it."""
    fragments = {n: each for n, each in draft.excerpt.fragments.items() if draft.excerpt.is_own(n)}
    accounted = {n for rule in draft.rules.values() for n in cited(rule)} | {n for n, _, _ in draft.set_aside()}
    for number, fragment in fragments.items():
        opens_a_table = fragment.clauses[-1].kind == "row" and not (
            (before := fragments.get(number - 1))
            and before.provision is fragment.provision
            and before.clauses[-1].kind == "row"
        )
        if number not in accounted and fragment.clauses[-1].kind != "heading" and not opens_a_table:
            near = [n for n, other in fragments.items() if _in_line(fragment, other)]
            message = f'Fragment [{number}] is not accounted for. Cite it in a rule, or list it under "other".'
            yield Finding(message, _citing(draft, near))


def _unused_variables(draft: ExcerptDraft) -> Iterator[Finding]:
    used = draft.variables_of(draft.rules)
    for name, variable in draft.variables.items():
        if name not in used:
            message = f"Variable {name} is in no rule. Put back the condition or exception that needs it, or remove it."
            yield Finding(message, _citing(draft, cited(variable)))


def _wording(draft: ExcerptDraft) -> Iterator[Finding]:
    """Without these words a prompt would show a key, or a denial that a program had to guess."""
    for name, rule in draft.rules.items():
        if sets(rule) and not any("question" in other for other in draft.rules.values() if sets(other) == sets(rule)):
            yield Finding(f"Rule {name} needs its `question`.", (name,))
    for name, variable in draft.variables.items():
        lacking = [f"`{key}`" for key in _words_needed(variable) if key not in variable]
        problem = (
            f"needs {' and '.join(lacking)}" if lacking else f"may not have {PRIVATE} in its id" * (PRIVATE in name)
        )
        if problem:
            users = tuple(rule for rule in draft.rules if name in draft.variables_of([rule]))
            yield Finding(f"Variable {name} {problem}.", users)


def _words_needed(variable: Fields) -> tuple[str, ...]:
    if variable.get("type") == "position":
        return ()
    if "choices" in variable or ("unknown" in variable and _is_measure(variable)):
        return ("says",)
    return ("says", "name" if _is_measure(variable) else "denies")


def _is_measure(variable: Fields) -> bool:
    return variable.get("type") != "boolean" and not _MEASURES.isdisjoint(variable)


def _is_untested_exception(excerpt: NumberedExcerpt, number: int, stating: int, tested: Set[int]) -> bool:
    """Of the rule's own paragraph, its lead-ins or its items. One that points elsewhere is not judged."""
    fragment, fragments = excerpt.fragments[number], excerpt.fragments
    points_elsewhere = any(fragment.start <= link.start < fragment.end for link in fragment.provision.references)
    if points_elsewhere or not EXCEPTION.match(fragment.text) or not _in_line(fragment, fragments[stating]):
        return False
    items = (
        n
        for n, other in fragments.items()
        if other.provision.parent == fragment.provision.id
        or (other.provision is fragment.provision and fragment.clauses[-1] in other.clauses[:-1])
    )
    return tested.isdisjoint([number, *items])


def _in_line(one: TextFragment, other: TextFragment) -> bool:
    """They share a paragraph, or one is in a lead-in of the other."""
    return one.provision is other.provision and (one.clauses[-1] in other.clauses or other.clauses[-1] in one.clauses)


def _against_the_text(draft: ExcerptDraft, program: Program, loading: Collection[str]) -> Iterator[Finding]:
    labels, needs, excerpt = labels_of(draft), draft.needs(), draft.excerpt
    rules = {rule.label: rule for rule in program.rules}
    aside = {number for number, _, _ in draft.set_aside()}
    for name in loading:
        rule, numbers = draft.rules[name], shown_by(draft.rules[name], excerpt)
        if extra := unprinted_numbers(rules[labels[name]], rule, [excerpt.fragments[n] for n in numbers]):
            cure = 'Correct it, cite the fragment that prints it, or give its words under "spelt".'
            yield Finding(f"Rule {name} uses {', '.join(extra)}, which its fragments do not give. {cure}", (name,))
        tested = {n for variable in draft.variables_of(needs[name]) for n in cited(draft.variables[variable])}
        tested |= {n for other in needs[name] - {name} for n in cited(draft.rules[other])}
        has_branches = not {"unless", "overrides", "tiers", "table"}.isdisjoint(rule)
        for number in numbers[1:] if not has_branches else ():
            if number not in aside and _is_untested_exception(excerpt, number, numbers[0], tested):
                cure = 'Add it, with its variable, or also list the fragment under "other" to say why it has no effect.'
                yield Finding(f"Rule {name} tests nothing from the exception in [{number}]. {cure}", (name,))
    for number, fragment in excerpt.fragments.items():
        citing = _citing(draft, [number])
        if citing and excerpt.is_own(number) and number not in aside:
            related = {other for name in citing for other in needs[name]}
            items = [
                *(draft.rules[name] for name in related),
                *(draft.variables[v] for v in draft.variables_of(related)),
            ]
            ignored = ("from", "min", "max", "step", "options", "overrides")
            texts = [text for item in items for key in item if key not in ignored for text in texts_in(item[key])]
            if missing := unused_numbers(fragment, texts):
                cure = 'Use each, or list it in the rule\'s "unused".'
                yield Finding(f"No rule that cites [{number}] uses its {', '.join(missing)}. {cure}", citing)
