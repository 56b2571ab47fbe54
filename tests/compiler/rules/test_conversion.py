import re

import pytest

import gymc
from gymc.compiler.rules.joining import read_entries
from gymc.compiler.rules.judge import Bench
from gymc.compiler.rules.variables import value_of


def test_stored_norms_give_the_verdicts_that_their_release_computed(released):
    gyms = [gymc.GymFolder(path.parent) for path in released.rglob("gym.json")]
    judged = 0
    for gym in (gym for gym in gyms if gym.manifest.kind == "rulebook"):
        program = read_entries((gym.path / "rules.yaml").read_text("utf-8"), "rules.yaml").program()
        benches = {rule.label: Bench(program, [rule]) for rule in program.rules}
        for task in (task for task in gym.tasks_by_id.values() if task.family == "verdict"):
            variables = {name.rpartition("__")[2]: program.variables[name] for name in benches[task.norm].variables}
            facts = {}
            for name, words in (fact.split(" = ") for fact in task.facts):
                unit = variables[name].node.unit
                words = re.match(r"[\d,.]+", words)[0] if unit and unit.standard == "count" else words
                facts[variables[name].node.name] = value_of(variables[name], words, ())
            assert benches[task.norm].judge(facts).verdict == task.answer["verdict"]
            judged += 1
    assert judged > 50


def test_a_mistake_in_a_stored_norm_names_its_line(released):
    text = (released / "corrected/rules.yaml").read_text("utf-8").replace("of: [act_1]", "of: [act_2]", 1)
    with pytest.raises(gymc.InputError, match=r"rules.yaml: line 3: act_2 is not a fact of this norm"):
        read_entries(text, "rules.yaml")
