"""Plant faults in the accepted drafts of some gyms, and count how many the checks and the second opinion catch.

    python benchmarks/planted_faults.py GYM... --batch DIR
    python benchmarks/planted_faults.py GYM... --endpoint URL

Each fault is in a rule of its own. It is caught if the draft would be sent back to its author with that rule named.
An exception is dropped together with its variables, as an author who overlooked it would leave none behind.
"""

from __future__ import annotations

import argparse
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from gymc.building.authored_work import stored_work
from gymc.compiler.authoring.author import Author
from gymc.compiler.authoring.authored_rules import authored_rules
from gymc.compiler.authoring.draft_checks import CheckedDraft, check
from gymc.compiler.authoring.drafting import DraftReview, hear
from gymc.compiler.authoring.excerpt_draft import LEFT_OUT, ExcerptDraft, cited
from gymc.compiler.authoring.expressions import Fields, with_expressions
from gymc.compiler.authoring.second_opinion import MOST_READINGS, Opinions, Quiz
from gymc.compiler.rules.as_provisions import provisions_in
from gymc.endpoints.client import Endpoint
from gymc.endpoints.structured.batch_files import BatchFolder
from gymc.endpoints.structured.json_client import JsonClient
from gymc.errors import RepliesAwaited
from gymc.store.gym_folder import GymFolder

SWAPS = {"<=": "<", "<": "<=", ">=": ">", ">": ">=", "and": "or", "or": "and"}


def replaced(pattern: str, new: Callable[[str], str]) -> Callable[[Fields, random.Random], Fields | None]:
    """Changes one of the places in a rule's expressions that match."""

    def plant(rule: Fields, rng: random.Random) -> Fields | None:
        places: list[str] = []
        with_expressions(rule, lambda text: places.extend(re.findall(pattern, text)) or text)
        if not places:
            return None
        turns = iter(range(-rng.randrange(len(places)), len(places)))
        return with_expressions(rule, lambda text: re.sub(pattern, lambda m: m[0] if next(turns) else new(m[0]), text))

    return plant


def without_exception(rule: Fields, rng: random.Random) -> Fields | None:
    if "unless" not in rule:
        return None
    unless, rest = rule["unless"], {key: value for key, value in rule.items() if key != "unless"}
    branches = unless if isinstance(unless, list) else [unless] if "(" in str(unless) else str(unless).split(" or ")
    kept = rng.sample(branches, len(branches) - 1)
    if not kept and "otherwise" in rest and "when" not in rest:
        return None  # Nothing would be left of the rule.
    return rest | ({"unless": kept} if kept else {})


FAULTS = {
    "dropped exception": without_exception,
    "bound on the wrong side": replaced(r"[<>]=?", SWAPS.__getitem__),
    "wrong number in a bound": replaced(
        r"(?<=[<>=] )\d+(?![\d:.,-])", lambda digits: str(int(digits) + 1 + int(digits) // 5)
    ),
    "and for or, or or for and": replaced(r"\b(?:and|or)\b", SWAPS.__getitem__),
}


@dataclass
class Fault:
    kind: str
    gym: GymFolder
    draft: ExcerptDraft
    rule: str
    planted: Fields
    by_code: bool = False
    quizzes: list[Quiz] = field(default_factory=list)


def accepted(gym: GymFolder) -> Iterator[ExcerptDraft]:
    for draft in authored_rules(provisions_in(gym.rules()), gym.manifest.language, stored_work(gym.path)).drafts:
        yield replace(draft, rules={name: rule for name, rule in draft.rules.items() if LEFT_OUT not in rule})


def choose(gyms: list[GymFolder], count: int, rng: random.Random) -> list[Fault]:
    """Of each kind in turn, for as long as some rule can take one."""
    rules = [(gym, draft, name) for gym in gyms for draft in accepted(gym) for name in draft.rules]
    rng.shuffle(rules)
    faults, kinds = list[Fault](), list(FAULTS)
    while kinds and len(faults) < count:
        kind = kinds.pop(0)
        for at, (gym, draft, name) in enumerate(rules):
            if planted := FAULTS[kind](draft.rules[name], rng):
                faults.append(Fault(kind, gym, draft, name, planted))
                kinds.append(kind)
                del rules[at]
                break
    return faults


def run_checks(fault: Fault) -> None:
    """The rule is checked with those that bear on it, and only a finding that the sound draft lacks counts."""
    draft, needs, fragments = fault.draft, fault.draft.needs(), set(cited(fault.planted))
    near = {other for name, rule in draft.rules.items() if fragments & {*cited(rule)} for other in needs[name]}
    rules = {name: rule for name, rule in draft.rules.items() if name in near}

    def checked(own: dict[str, Fields]) -> CheckedDraft:
        used = replace(draft, rules=own).variables_of(own)
        variables = {name: variable for name, variable in draft.variables.items() if name in used}
        return check(replace(draft, rules=own, variables=variables), fault.gym.manifest.language)

    known, after = {each.message for each in checked(rules).findings}, checked(rules | {fault.rule: fault.planted})
    fault.by_code = any(fault.rule in each.rules and each.message not in known for each in after.findings)
    fault.quizzes = [quiz for quiz in after.quizzes if fault.rule in quiz.rules]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gyms", nargs="+", type=GymFolder)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--batch", type=Path)
    source.add_argument("--endpoint")
    parser.add_argument("--model")
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    faults, reviews = choose(args.gyms, args.faults, random.Random(args.seed)), dict[int, DraftReview]()
    for fault in faults:
        run_checks(fault)
        review = reviews.setdefault(id(fault.draft), DraftReview(fault.draft, Opinions(fault.draft.excerpt)))
        review.checked.quizzes += [] if fault.by_code else fault.quizzes
    with tempfile.TemporaryDirectory() as folder:
        model = BatchFolder(args.batch, args.model) if args.batch else Endpoint(args.endpoint, args.model)
        author = Author(JsonClient(model, Path(folder) / "replies.jsonl"))
        try:
            for turn in range(1, MOST_READINGS + 1):
                hear(list(reviews.values()), author, "a rulebook", turn)
        except RepliesAwaited as waiting:
            print(waiting, file=sys.stderr)
            sys.exit(3)

    counts = Counter[tuple[str, str]]()
    for fault in faults:
        opinions, how = reviews[id(fault.draft)].opinions, "missed"
        if fault.by_code:
            how = "by code"
        elif any(opinions.disagreements(quiz) and not opinions.is_cleared(quiz) for quiz in fault.quizzes):
            how = "in doubt"
        elif any(opinions.untested(quiz) for quiz in fault.quizzes):
            how = "found untested"
        else:
            print(f"Missed, {fault.kind}: {fault.gym.path.name} {fault.rule}: {fault.planted}", file=sys.stderr)
        counts[fault.kind, how] += 1
        counts["all", how] += 1
    columns = ("by code", "in doubt", "found untested", "missed")
    print(f"| Fault | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for kind in (*FAULTS, "all"):
        print(f"| {kind} | {' | '.join(str(counts[kind, how]) for how in columns)} |")


if __name__ == "__main__":
    main()
