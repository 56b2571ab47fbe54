import math
import re
import shutil
from collections import Counter
from datetime import date, timedelta
from fractions import Fraction
from itertools import product

import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GroupKFold, cross_val_predict

import gymc
from tests.compiler.rules.loading import EXAMPLES
from tests.folders import contents

MARINA = EXAMPLES / "marina.yaml"
IN_OWN_UNIT = {"feet": "0.3048", "mph": "1.609344"}


@pytest.fixture(scope="module")
def marina(tmp_path_factory):
    return gymc.build(MARINA, tmp_path_factory.mktemp("spec") / "gym", gymc.BuildConfig(tasks=1500))


def of_family(gym, family):
    return [task for task in gym.tasks_by_id.values() if task.family == family and not task.amended]


def facts_of(task):
    facts = {}
    for name, text in (fact.split(" = ") for fact in task.facts):
        if re.fullmatch(r"\d+-\d+-\d+", text):
            facts[name] = date.fromisoformat(text)
        elif found := re.fullmatch(r"\$?([\d,.]+) ?(.*)", text):
            factor = 1 / Fraction("1.852") if (name, found[2]) == ("speed", "km/h") else IN_OWN_UNIT.get(found[2], 1)
            facts[name] = Fraction(found[1].replace(",", "")) * Fraction(factor)
        else:
            facts[name] = {"true": True, "false": False}.get(text, text)
    return facts


def nearest(value, step):
    return math.floor(Fraction(value) / step + Fraction(1, 2)) * step


def rate(berth, length):
    return (
        12 if berth == "buoy" else 18 if length <= 8 else Fraction("27.5") if length < 14 else length * Fraction("2.4")
    )


def late(invoiced, settled, balance):
    days = (settled - invoiced).days - 21
    return math.ceil(0 if days <= 0 else balance / 20 if days <= 14 else balance / 10 + 15)


# The example's rules, written again in plain Python.
AMOUNTS = {
    "Rule 1": rate,
    "Rule 2": lambda member, nights, **boat: (
        nearest(min(600, max(25, rate(**boat) * nights * 4 / 5)), 1) if member else min(900, rate(**boat) * nights)
    ),
    "Rule 4": lambda electricity: (
        sum(20 if n < 50 else 32 if n < 200 else 45 for n in range(int(electricity))) / Fraction(100)
    ),
    "Rule 5": lambda invoiced: invoiced + timedelta(21),
    "Rule 6": late,
    "Rule 13": lambda lifts, displacement: nearest(lifts * (14 * displacement if displacement > 12 else 120), 5),
}
BREACHES = {
    "Rule 7": lambda speed, racing, lifeboat, rescue: speed > (12 if racing else 5) and not (lifeboat or rescue),
    "Rule 9": lambda age, wind, lifejacket, cabin: (age < 14 or wind >= 40) and not (lifejacket or cabin),
    "Rule 10": lambda spill, spilled, reported: spill > 2 and (reported - spilled).days > (2 if spill >= 10 else 7),
    "Rule 14": lambda insured, displacement: insured < max(100_000, 25_000 * displacement),
    "Rule 15": lambda barbecue, fuel_dock: barbecue and fuel_dock < 30,
    "Rule 16": lambda dog, lead, assistance: dog and not (lead or assistance),
    "Rule 17": lambda order: (
        order != "stop the engine, then put the passengers ashore, then open the filler cap, then start the pump"
    ),
}


def test_every_amount_is_what_plain_python_gives(marina):
    tasks = of_family(marina, "compute")
    assert {task.applicable_rules[0] for task in tasks} == set(AMOUNTS)
    for task in tasks:
        expected, text = AMOUNTS[task.applicable_rules[0]](**facts_of(task)), task.answer["text"]
        assert expected == (Fraction(text[1:].replace(",", "")) if "$" in text else date.fromisoformat(text)), task


def test_every_verdict_is_what_plain_python_gives_for_all_that_the_unknowns_might_be(marina):
    tasks = of_family(marina, "verdict")
    assert {task.applicable_rules[0] for task in tasks} == set(BREACHES)
    for task in tasks:
        breach = BREACHES[task.applicable_rules[0]]
        facts = {name.split()[0]: value for name, value in facts_of(task).items()}
        options = dict.fromkeys(breach.__code__.co_varnames, (0, 1, 6, 13, 10**9))
        options |= dict.fromkeys({"spilled", "reported"} & set(options), (date(1900, 1, 1), date(2100, 1, 1)))
        options |= {"order": ("", breach.__code__.co_consts[-1])} if "order" in options else {}
        options |= {name: [value] for name, value in facts.items()}
        outcomes = {bool(breach(*values)) for values in product(*options.values())}
        expected = "undetermined" if len(outcomes) == 2 else "violates" if True in outcomes else "complies"
        assert task.answer["verdict"] == expected, task


def test_twins_differ_by_one_sentence_and_the_prompt_shows_every_rule_that_applies(marina):
    rules = {rule.id: rule for rule in marina.rules()}
    for task in of_family(marina, "verdict"):
        twin = marina.tasks_by_id[task.twin]
        own, other = (set(each.scenario.removesuffix(".").split(". ")) for each in (task, twin))
        assert max(len(own - other), len(other - own)) == 1
        assert len({fact.split(" = ")[0] for fact in set(task.facts) ^ set(twin.facts)}) == 1
        assert all(rules[name].text in task.prompt[-1].content for name in task.applicable_rules)
    assert {t.applicable_rules for t in of_family(marina, "compute")} >= {("Rule 2", "Rule 3", "Rule 1")}


def test_the_count_is_met_in_three_splits_with_boundaries_and_other_units(marina):
    assert marina.manifest.counts.tasks == 1500 and all(marina.manifest.counts.splits.values())
    facts = {fact for task in of_family(marina, "verdict") for fact in task.facts}
    assert {"speed = 5 knots", "speed = 5.1 knots", "age = 13 years", "age = 14 years"} <= facts
    assert any(fact.startswith("speed") and fact.endswith("km/h") for fact in facts)
    assert gymc.verify(marina) is None


def test_neither_length_nor_negations_tell_the_verdict(marina):
    tasks = of_family(marina, "verdict")
    labels = [task.answer["verdict"] for task in tasks]
    assert min(Counter(labels).values()) > 0.28 * len(tasks)
    patterns = (r".", r"\. ", r"\b(?:not|no|No)\b", "known|record")
    features = [[len(re.findall(pattern, task.scenario)) for pattern in patterns] for task in tasks]
    forest = RandomForestClassifier(30, min_samples_leaf=10, random_state=0)
    twins = [min(task.task_id, task.twin) for task in tasks]
    guesses = cross_val_predict(forest, features, labels, groups=twins, cv=GroupKFold(4))
    assert balanced_accuracy_score(labels, guesses) < 0.46  # Chance is a third.


def test_spans_give_the_specs_lines(marina):
    lines = MARINA.read_text("utf-8").splitlines()
    rules = {rule.id: rule for rule in marina.rules()}
    assert "text: No boat" in lines[rules["Rule 7"].spans[0].line - 1]
    assert "$27.50" in lines[rules["Rule 1"].spans[3].line - 1]


def test_the_manuals_first_spec_builds(tmp_path):
    first = (EXAMPLES.parent / "docs/specs.md").read_text("utf-8").split("```yaml\n")[1].split("```")[0]
    (tmp_path / "pool.yaml").write_text(first, "utf-8")
    assert len(first.splitlines()) <= 10
    assert {"verdict", "compute"} <= set(gymc.build(tmp_path / "pool.yaml", tmp_path / "gym").manifest.counts.families)


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    return path.read_bytes()


def places(gym):
    return {task.task_id: (split, task) for split in gym.manifest.counts.splits for task in gym.tasks(split)}


def test_a_spec_gyms_rules_are_its_source_and_an_edit_to_them_is_never_lost(tmp_path):
    source, out = shutil.copy(MARINA, tmp_path), tmp_path / "gym"
    config = gymc.BuildConfig(seed=3, twins_per_norm=3)
    before = places(gymc.build(source, out, config))
    assert (out / "rules.yaml").read_bytes() == MARINA.read_bytes()
    assert contents(gymc.build(source, tmp_path / "again", config).path) == contents(out)
    edited = edit(out / "rules.yaml", "is at least 30 metres", "is at least 45 metres")
    for again in (gymc.build(out / "rules.yaml", out), gymc.build(source, out, config)):
        assert (out / "rules.yaml").read_bytes() == edited and again.manifest.config.seed == 3
        assert "45 metres" in again.rules()[14].text
    after = places(again)
    unchanged = [name for name, (_, task) in before.items() if task.norm and "Rule 15" not in task.applicable_rules]
    assert [after[name][0] for name in unchanged] == [before[name][0] for name in unchanged]
    edit(tmp_path / "marina.yaml", "is at least 30 metres", "is at least 20 metres")
    with pytest.raises(gymc.InputError, match=r"was edited, and .* has changed too"):
        gymc.build(source, out)
    assert (out / "rules.yaml").read_bytes() == edited


def test_a_documents_rules_build_in_place_elsewhere_and_alone(gym, example, tmp_path):
    home = shutil.copytree(gym.path, tmp_path / "gym")
    assert contents(gymc.build(home / "rules.yaml", home).path) == contents(gym.path)
    edited = edit(home / "rules.yaml", "act_1 > 6 knots", "act_1 > 8 knots  # raised")
    in_place = places(gymc.build(home / "rules.yaml", home))
    assert (home / "rules.yaml").read_bytes() == edited
    assert in_place == places(gymc.build(example, home)) == places(gymc.build(home / "rules.yaml", tmp_path / "other"))
    alone = gymc.build(shutil.copy(home / "rules.yaml", tmp_path / "norms.yaml"), tmp_path / "alone")
    assert any("= 8 knots" in fact for task in of_family(alone, "verdict") for fact in task.facts)
    assert gymc.verify(alone) is None
