import re

import pytest

import gymc
from gymc.compiler.english.segmentation import all_sentences
from gymc.compiler.extraction.extract import extract_norms
from gymc.compiler.pipeline import compile_rulebook
from gymc.config import BuildConfig
from tests.provisions import drafts, rule, rulebook


def verdicts(text):
    source = rule(text)
    (norm,) = extract_norms([source]).norms
    return [task for draft in drafts(norm, "verdict", source, twins_per_norm=20) for task in draft.tasks]


def of_family(gym, family):
    tasks = [task for task in gym.tasks_by_id.values() if task.family == family and not task.amended]
    assert tasks
    return tasks


def test_a_limit_is_tested_on_itself_and_on_the_next_value():
    answers = {task.facts: task.answer["verdict"] for task in verdicts("The speed of a cart may not exceed 87 knots.")}
    assert (answers["act_1 = 87 knots",], answers["act_1 = 88 knots",]) == ("complies", "violates")


def test_a_boundary_that_the_wording_leaves_open_is_never_asked():
    told = {task.facts for task in verdicts("A candidate may not reapply for 14 days after a failure.")}
    assert ("act_1 = 13 days",) in told
    assert ("act_1 = 14 days",) not in told


def test_a_scenario_never_speaks_of_a_thing_that_it_has_denied():
    tasks = verdicts("If a ladder is used, the painter must tie the ladder to the wall.")
    assert {task.answer["verdict"] for task in tasks} >= {"complies", "violates"}
    assert not any("No ladder is used" in task.scenario for task in tasks)


def test_nobody_returns_who_never_left():
    tasks = verdicts("If a player leaves the field, the player must not return unless the referee permits it.")
    assert tasks
    assert not any("No player leaves" in task.scenario for task in tasks)


def test_twins_differ_by_one_fact_and_by_their_verdict(gym):
    for task in of_family(gym, "verdict"):
        twin = gym.tasks_by_id[task.twin]
        assert len({fact.split(" = ")[0] for fact in set(task.facts) ^ set(twin.facts)}) == 1
        assert task.answer["verdict"] != twin.answer["verdict"]


def test_a_scenario_has_no_modal_and_no_verdict(gym):
    for task in of_family(gym, "verdict"):
        assert not re.search(r"\b(must|shall|may|complies|violates|undetermined)\b", task.scenario)
        assert task.reference_response.startswith(task.answer["verdict"])


def test_by_default_most_tasks_apply_a_rule_and_none_is_won_by_matching_strings(gym):
    tasks = list(gym.tasks_by_id.values())
    assert sum(bool(task.norm) for task in tasks) > len(tasks) / 2
    assert {"altered", "locate"}.isdisjoint(task.family for task in tasks)
    assert {rule for task in tasks for rule in task.applicable_rules} == {rule.id for rule in gym.rules()}


def test_the_families_without_parsing_agree_with_the_rule_text(example, tmp_path):
    gym = gymc.build(example.with_suffix(".md"), tmp_path / "gym", BuildConfig(mix="altered=1,cloze=1,locate=1"))
    rules = {rule.id: rule for rule in gym.rules()}
    for task in of_family(gym, "altered"):
        assert (task.scenario in rules[task.applicable_rules[0]].text) == (task.reference_response == "exact")
    for task in of_family(gym, "cloze"):
        assert task.scenario.replace("____", task.reference_response) in rules[task.applicable_rules[0]].text
        assert task.reference_response.lower() not in task.prompt[0].content.lower()
    for task in of_family(gym, "locate"):
        assert [rule.label for rule in rules.values() if task.scenario in rule.text] == [task.reference_response]


def test_a_rulebook_in_another_language_gets_tasks_but_no_verdicts():
    things = ["Schranke", "Weiche", "Bremse", "Leitung", "Kupplung", "Laterne"]
    rules = [
        rule(
            f"Die {thing} ist alle {n + 2} Wochen durch das Personal zu prüfen und danach zu reinigen.", f"§ {n}", thing
        )
        for n, thing in enumerate(things, 1)
    ]
    compiled = compile_rulebook(rulebook(rules, "de"), BuildConfig())
    assert compiled.executable == 0
    assert compiled.audit.coverage.rules_without_tasks == ()


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("See 49 U.S.C. Section 4. It binds.", 2),
        ("Ask Dr. Lee (e.g. By post. Or not). Go.", 2),
        ("It is 2.5 m. Stop.", 2),
    ],
)
def test_an_abbreviation_or_a_bracket_does_not_end_a_sentence(text, count):
    assert len(list(all_sentences(rule(text)))) == count
