"""Move reviews to the same rule under a new number, and to the same case in new words."""

from __future__ import annotations

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from gymc.building.built import Built
from gymc.compiler.english.phrasing import sentence
from gymc.compiler.rules.as_provisions import provisions_in
from gymc.compiler.rules.joining import join, read_entries
from gymc.compiler.rules.judge import Bench
from gymc.compiler.rules.program import PRIVATE, Variable
from gymc.compiler.scenarios.telling import as_clause, told
from gymc.store.gym_folder import SPEC, GymFolder
from gymc.store.reviews import Review, Reviews, subject_of
from gymc.types.rule import Rule
from gymc.types.task import Task

# The wording of a document's scenarios up to release 0.2. A rejected task leaves only a hash of it behind.
_UNKNOWNS = ("It is not known", "It is unclear", "Nobody can say", "The record does not show")
_DENIALS = ("It is untrue that{}.", "It would be false to say that{}.", "Someone claims that{}, but that is untrue.")
_ASIDES = (
    "a bakery across town|is|is not|open; the museum in the next town|has|does not have|a new exhibition; "
    "a cat in a distant garden|is|is not|asleep; the morning newspaper|mentions|does not mention|a flower show; "
    "a choir in another city|is|is not|rehearsing; the local cinema|is|is not|showing a comedy; "
    "a faraway orchard|has|does not have|a good harvest; a bookshop in the capital|sells|does not sell|postcards; "
    "the crossword in a magazine|is|is not|difficult; a poet overseas|is|is not|writing a sonnet; "
    "a café in another district|serves|does not serve|pancakes; the zoo in another country|has|does not have|a panda; "
    "a neighbour’s cousin|collects|does not collect|stamps; the village library|lends|does not lend|jigsaws; "
    "a florist downtown|stocks|does not stock|tulips; tonight’s television drama|is|is not|a repeat"
)


def moved_reviews(reviews: Reviews, earlier: GymFolder, built: Built) -> dict[Review, Review]:
    """For each entry that would lapse although what was reviewed is still there, the entry that takes its place."""
    if not built.rules:
        return {}
    entries, tasks = reviews.by_subject(), [task for split in built.splits.values() for task in split]
    standing = {*map(subject_of, built.rules), *map(subject_of, tasks)}
    lapsing = {subject: entry for subject, entry in entries.items() if subject not in standing}
    old_rules = earlier.rules()
    successors = _successors(old_rules, built.rules)
    targets: dict[Review, Rule | Task] = {
        lapsing[subject_of(rule)]: successors[rule.id]
        for rule in old_rules
        if subject_of(rule) in lapsing and rule.id in successors
    }
    free: defaultdict[object, list[Task]] = defaultdict(list)
    for task in tasks:
        free[task.cluster, _case(task)] += [task] * (subject_of(task) not in entries)
    retold = earlier.manifest.gymc_version.startswith(("0.1.", "0.2.")) and built.kind == "rulebook"
    reviewed = {lapsing[subject_of(t)]: t for t in earlier.tasks_by_id.values() if subject_of(t) in lapsing}
    gone = {e.id: e for e in lapsing.values() if e.id.startswith("verdict-") and e not in reviewed}
    if retold and gone:
        reviewed |= _recognised(gone, tasks, built)
    for entry, task in reviewed.items():
        rule = successors.get(task.cluster)
        if rule and (retold or rule.id != task.cluster) and (same := free[rule.id, _case(task)]):
            targets[entry] = same.pop(0)
    subjects = {entry: subject_of(item) for entry, item in targets.items()}
    return {old: old.model_copy(update={"id": new[1], "content": new[2]}) for old, new in subjects.items()}


def _case(task: Task) -> tuple[object, ...]:
    norm, text = (task.norm or "").removeprefix(task.cluster), task.answer["text"].replace(task.cluster, "")
    return task.family, norm, task.facts if task.norm else task.scenario, text


def _successors(old: Sequence[Rule], new: Sequence[Rule]) -> dict[str, Rule]:
    """By its old id, each rule that reads as it did. A spec's rules may have been numbered anew."""

    def words(rule: Rule) -> tuple[str, str]:
        return rule.title, re.sub(r"\bRule \d+\b", "Rule", rule.text)

    printed, by_id = {rule.id for rule in provisions_in(old)}, {rule.id: rule for rule in new}
    alike: defaultdict[tuple[str, str], list[Rule]] = defaultdict(list)
    for rule in new:
        alike[words(rule)].append(rule)
    same = {rule.id: by_id[rule.id] for rule in old if rule.id in by_id and by_id[rule.id].text == rule.text}
    return same | {r.id: alike[words(r)][0] for r in old if r.id not in printed and len(alike[words(r)]) == 1}


def _recognised(gone: Mapping[str, Review], tasks: Sequence[Task], built: Built) -> dict[Review, Task]:
    """For reviews of tasks that the earlier gym no longer holds, a task whose case had that id in an old wording."""
    program = join(provisions_in(built.rules), [read_entries(built.files[SPEC], SPEC)]).program()
    rules, found = {rule.label: rule for rule in program.rules if rule.anchor}, dict[Review, Task]()
    asides = [_encoded(sentence(text)) for row in _ASIDES.split("; ") for text in _aside(*row.split("|"))]
    for task in {(task.cluster, _case(task)): task for task in tasks if task.family == "verdict"}.values():
        if len(found) == len(gone) or (rule := rules.get(task.norm or "")) is None:
            continue
        names = sorted(Bench(program, [rule]).variables, key=program.positions.__getitem__)
        # The id is a hash of a JSON list, whose start is hashed once for all the wordings.
        start = hashlib.sha256(json.dumps(["verdict", task.cluster, rule.text, ""])[:-2].encode())
        end = f'", "{task.answer["text"]}"]'.encode()
        for story in map(_encoded, _stories((program.variables[name] for name in names), task.facts)):
            for text in (story, *(each for aside in asides for each in (aside + b" " + story, story + b" " + aside))):
                (whole := start.copy()).update(text + end)
                if entry := gone.get(f"verdict-{whole.hexdigest()[:12]}"):
                    found[entry] = task
    return found


def _encoded(text: str) -> bytes:
    return json.dumps(text)[1:-1].encode()


def _aside(subject: str, verb: str, denied: str, rest: str) -> list[str]:
    unknown = (f"{opening} whether {subject} {verb} {rest}" for opening in _UNKNOWNS)
    return [f"{subject} {verb} {rest}", f"{subject} {denied} {rest}", *unknown]


def _stories(variables: Iterable[Variable], facts: Sequence[str]) -> Iterator[str]:
    """At most one fact was said to be unknown, and at most one was told by denying its opposite."""
    known = dict(fact.split(" = ", 1) for fact in facts)
    plain: list[str] = []
    unknowns: list[dict[int, str]] = [{}]
    reversals: list[dict[int, str]] = [{}]
    for at, variable in enumerate(variables):
        value = known.get(variable.node.name.rpartition(PRIVATE)[2])
        if value in ("true", "false"):
            plain.append(told(variable, value == "true"))
            reversals += ({at: frame.format(as_clause(told(variable, value == "false")))} for frame in _DENIALS)
        else:
            plain.append(sentence(variable.says.replace("{}", value)) if value else "")
            unknowns += ({at: f"{opening} {variable.unknown}"} for opening in _UNKNOWNS if not value)
    for unknown, reversal in product(unknowns, reversals):
        yield " ".join(filter(None, (dict(enumerate(plain)) | unknown | reversal).values()))
