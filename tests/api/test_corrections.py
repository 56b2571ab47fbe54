import shutil

import pytest
import yaml

import gymc
from tests.folders import contents

SPEED = "Rule 10(a)#1"
LIMIT = "{value: '6', unit: knot}"


@pytest.fixture
def spec(gym, tmp_path):
    return shutil.copytree(gym.path, tmp_path / "gym") / "rules.yaml"


def edit(spec, old, new):
    """Returns the number of the edited line."""
    text = spec.read_text("utf-8")
    spec.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def test_a_correction_changes_the_answers_and_outlives_every_rebuild(gym, spec, example):
    edit(spec, LIMIT, "{value: 8, unit: knot}  # raised at the annual meeting")
    edited = spec.read_bytes()
    for _ in range(2):
        rebuilt = gymc.build(example, spec.parent)
        tasks = [task for task in rebuilt.tasks_by_id.values() if task.norm == SPEED]
        verdicts = {task.facts: task.answer["verdict"] for task in tasks}
        assert (verdicts["act_1 = 8 knots",], verdicts["act_1 = 9 knots",]) == ("complies", "violates")
        assert [task for task in rebuilt.tasks_by_id.values() if task.origin == "edited"] == tasks
        assert spec.read_bytes() == edited
    assert {name for name, task in gym.tasks_by_id.items() if task.norm != SPEED} <= set(rebuilt.tasks_by_id)
    assert f"{len(tasks)} tasks rest on norms that differ" in (spec.parent / "README.md").read_text("utf-8")
    assert gymc.verify(rebuilt) is None


def test_a_removed_norm_has_no_tasks_and_counts_as_skipped(spec, example):
    data = yaml.safe_load(spec.read_text("utf-8"))
    spec.write_text(yaml.safe_dump(data | {"norms": [norm for norm in data["norms"] if norm["id"] != SPEED]}))
    rebuilt = gymc.build(example, spec.parent)
    assert all(task.norm != SPEED for task in rebuilt.tasks_by_id.values())
    assert "| was removed from rules.yaml | 1 |" in (spec.parent / "README.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("modality: must not", "modality: should", "modality: Input should be"),
        ("rule: Rule 3", "rule: Rule 99", "no rule has the id Rule 99"),
        ("  citation: Rule 3(a)", "\tcitation: x", "not valid YAML"),
        ("rule: Rule 3", "rule: *other", "aliases are not supported"),
        ("id: Rule 3(b)#1", "id: Rule 3(a)#1", "another norm has this id"),
    ],
)
def test_a_mistake_names_its_line_and_loses_nothing(spec, example, old, new, words):
    line = edit(spec, old, new)
    before = contents(spec.parent)
    with pytest.raises(gymc.InputError, match=f"rules.yaml: line {line}: .*{words}"):
        gymc.build(example, spec.parent)
    assert contents(spec.parent) == before


def test_a_condition_may_name_only_the_norms_facts(spec, example):
    edit(spec, "of: [act_1]", "of: [act_2]")
    with pytest.raises(gymc.InputError, match="act_2 is not a fact of this norm"):
        gymc.build(example, spec.parent)


def test_corrections_are_not_carried_to_other_rules(spec, example):
    edit(spec, LIMIT, "{value: 8, unit: knot}")
    with pytest.raises(gymc.InputError, match="corrections to rules that have now changed"):
        gymc.build(example, spec.parent, gymc.BuildConfig(pages="1-2"))
