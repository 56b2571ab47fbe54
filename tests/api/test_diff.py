import re

import pytest

import gymc
from gymc.compiler.tasks.exams.exam_rows import read_exam

LADDERS = "Ladders", "A picker must not climb a ladder that is taller than 4 metres."
DOGS = "Dogs", "A visitor must keep a dog on a lead."
CRATES = "Crates", "A picker must not stack more than 5 crates."
GATES = "Gates", "Anyone who opens the field gate must close it before dusk."
FEES = """
variables:
  stay: {unit: hours, max: 9, step: 1, says: "the car stays for {}"}
rules:
  - {amount: fee, by: stay, tiers: [{up to: %s hours, is: $3}, {is: $8}]}
"""


def book(folder, name, *rules):
    text = "".join(f"## Rule {number}. {title}\n\n{text}\n\n" for number, (title, text) in enumerate(rules, 1))
    (folder / f"{name}.md").write_text(f"# Orchard\n\n{text}", "utf-8")
    return gymc.build(folder / f"{name}.md", folder / name)


def test_rules_are_followed_through_new_numbers_and_only_cases_between_the_limits_flip(tmp_path):
    old = book(tmp_path, "old", LADDERS, DOGS, CRATES)
    new = book(tmp_path, "new", GATES, LADDERS, ("Crates", CRATES[1].replace("5", "8")))
    found = gymc.diff(old, new, exam=tmp_path / "flips.jsonl")
    assert (found.added, found.removed, found.renumbered) == (("Rule 1",), ("Rule 2",), {"Rule 1": "Rule 2"})
    assert [(c.new, [(e.old, e.new) for e in c.edits]) for c in found.changed] == [
        ("Rule 3", [("5 crates", "8 crates")])
    ]
    assert {(flip.old_answer, flip.answer, flip.rules) for flip in found.flips} == {("no", "yes", ("Rule 3",))}
    assert {re.search(r"(\d+) crates", flip.question)[1] for flip in found.flips} <= {"6", "7", "8"}
    assert [(each.answer, each.cited) for each in read_exam(tmp_path / "flips.jsonl")] == [("yes", ("Rule 3",))] * len(
        found.flips
    )
    with pytest.raises(gymc.InputError, match="does not exist yet"):
        gymc.diff(old, new, exam=tmp_path / "flips.jsonl")


def test_an_amount_flips_where_its_tier_moved(tmp_path):
    for hours in (2, 4):
        (tmp_path / f"{hours}.yaml").write_text(FEES % hours, "utf-8")
    old, new = (gymc.build(tmp_path / f"{hours}.yaml", tmp_path / str(hours)) for hours in (2, 4))
    found = {(flip.question, flip.old_answer, flip.answer) for flip in gymc.diff(old, new).flips}
    assert found and found <= {(f"The car stays for {hours} hours. What is the fee?", "$8", "$3") for hours in (3, 4)}


def test_a_gym_does_not_differ_from_itself(gym):
    assert not any(gymc.diff(gym, gym).model_dump().values())
