import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

import gymc
from tests.folders import contents

SPEED = "Rule 10(a)#1"
LIMIT = "act_1 > 6 knots"


@pytest.fixture
def spec(gym, tmp_path):
    return shutil.copytree(gym.path, tmp_path / "gym") / "rules.yaml"


def edit(spec, old, new):
    """Returns the number of the edited line."""
    text = spec.read_text("utf-8")
    spec.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def limits(gym, norm=SPEED):
    """The limits that the norm's questions on a margin imply."""
    tasks = [task for task in gym.tasks_by_id.values() if (task.family, task.norm) == ("compute", norm)]
    questions = ((re.search(r"How far is (\d+) (?:knot|guest)s? (above|below)", t.scenario), t) for t in tasks)
    sign = {"above": -1, "below": 1}
    return {int(found[1]) + sign[found[2]] * int(t.reference_response.split()[0]) for found, t in questions if found}


def others(gym):
    """Every task of the other norms and families, whole, with its split."""
    return {name: (task, gym.split_of[name]) for name, task in gym.tasks_by_id.items() if task.norm != SPEED}


def test_a_correction_changes_the_answers_and_outlives_every_rebuild(gym, spec, example):
    edit(spec, LIMIT, "act_1 > 8 knots  # raised at the annual meeting")
    edited = spec.read_bytes()
    for _ in range(2):
        rebuilt = gymc.build(example, spec.parent)
        tasks = [task for task in rebuilt.tasks_by_id.values() if task.norm == SPEED]
        assert limits(rebuilt) == {8}
        speeds = {
            float(found[1]): task.answer["verdict"]
            for task in tasks
            if (found := re.match(r"act_1 = ([\d.]+) knots", "".join(task.facts))) and not task.amended
        }
        assert speeds
        assert speeds == {knots: "complies" if knots <= 8 else "violates" for knots in speeds}
        assert [task for task in rebuilt.tasks_by_id.values() if task.origin == "edited"] == tasks
        assert spec.read_bytes() == edited
    assert others(rebuilt) == others(gym)
    assert json.loads((spec.parent / "audit.json").read_text("utf-8"))["origins"]["edited"] == len(tasks)
    assert gymc.verify(rebuilt) is None


def test_a_removed_norm_has_no_tasks_and_counts_as_skipped(spec, example):
    data = yaml.safe_load(spec.read_text("utf-8"))
    spec.write_text(yaml.safe_dump(data | {"rules": [rule for rule in data["rules"] if rule["id"] != SPEED]}))
    rebuilt = gymc.build(example, spec.parent)
    assert all(task.norm != SPEED for task in rebuilt.tasks_by_id.values())
    skipped = json.loads((spec.parent / "audit.json").read_text("utf-8"))["coverage"]["skipped"]
    assert [row["reason"] for row in skipped if row["rule"] == "Rule 10"] == ["was removed from rules.yaml"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("cite: Rule 3(a)", "ought: Rule 3(a)", "`ought` is not a key"),
        ("provision: Rule 3", "provision: Rule 99", "no provision has the id Rule 99"),
        ("  cite: Rule 3(a)", "\tcite: x", "not valid YAML"),
        ("provision: Rule 3", "provision: *other", "aliases are not supported"),
        ("id: Rule 3(b)#1", "id: Rule 3(a)#1", "is already on line"),
        ("must: rule_3_a_1__act_1", "must: rule_3_a_1__act_2", "is not a variable"),
    ],
)
def test_a_mistake_names_its_line_and_loses_nothing(spec, example, old, new, words):
    line = edit(spec, old, new)
    before = contents(spec.parent)
    with pytest.raises(gymc.InputError, match=f"rules.yaml: line {line}: .*{words}"):
        gymc.build(example, spec.parent)
    assert contents(spec.parent) == before


@pytest.fixture
def edition(example, tmp_path):
    """A source that a test may change, and its gym, in which the speed limit is corrected."""
    source = Path(shutil.copy(example.with_suffix(".md"), tmp_path))
    spec = gymc.build(source, tmp_path / "gym").path / "rules.yaml"
    edit(spec, LIMIT, "act_1 > 8 knots  # raised at the annual meeting")
    return source, spec


@pytest.mark.parametrize("settings", [{"tasks": 120}, {"mix": "verdict=3,compute=1", "seed": 3}])
def test_a_correction_moves_no_other_task_whatever_the_count_and_the_mix(example, tmp_path, settings):
    source, config = example.with_suffix(".md"), gymc.BuildConfig(**settings)
    before = others(gymc.build(source, tmp_path / "gym", config))
    edit(tmp_path / "gym/rules.yaml", LIMIT, "act_1 > 8 knots")
    after = gymc.build(source, tmp_path / "gym", config)
    assert others(after) == before
    assert any(task.origin == "edited" for task in after.tasks_by_id.values())


def test_a_correction_outlives_an_edition_in_which_other_rules_changed(edition):
    source, spec = edition
    written = spec.read_bytes()
    edit(source, "more than 3 guests", "more than 5 guests")
    edit(source, "### Rule 2 ", "They were last changed in spring.\n\n### Rule 2 ")
    for _ in range(2):
        rebuilt = gymc.build(source, spec.parent)
        assert limits(rebuilt) == {8}
        assert limits(rebuilt, "Rule 4(a)#1") == {5}
        assert {task.norm for task in rebuilt.tasks_by_id.values() if task.origin == "edited"} == {SPEED}
        assert [path.read_bytes() for path in spec.parent.glob("rules.earlier-*")] == [written]
    assert gymc.verify(rebuilt) is None


def test_a_correction_is_not_carried_to_words_that_have_changed(edition):
    source, spec = edition
    edit(source, "6 knots", "4 knots")
    before = contents(spec.parent)
    with pytest.raises(gymc.InputError, match="corrections to rules that have now changed, first Rule 10"):
        gymc.build(source, spec.parent)
    assert contents(spec.parent) == before

    data = yaml.safe_load(spec.read_text("utf-8"))
    spec.write_text(yaml.safe_dump(data | {"rules": [rule for rule in data["rules"] if rule["id"] != SPEED]}))
    assert limits(gymc.build(source, spec.parent)) == {4}
