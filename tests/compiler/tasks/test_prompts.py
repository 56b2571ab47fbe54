from collections import Counter

import pydantic
import pytest

from gymc.compiler.pipeline import compile_rulebook
from gymc.compiler.reading import read_rulebook
from gymc.compiler.tasks.assembly import assemble
from gymc.compiler.tasks.draft import Draft, answer, as_twins, posed
from gymc.config import BuildConfig
from gymc.errors import InputError
from tests.provisions import rule, rulebook


@pytest.fixture(scope="module")
def club(example):
    return read_rulebook([example.with_suffix(".md")])


def built(source, family=None, **settings):
    splits = compile_rulebook(source, BuildConfig(amended_share=0, **settings)).splits
    return [task for tasks in splits.values() for task in tasks if family in (None, task.family)]


def paragraphs(task):
    return task.prompt[0].content.split("\n\n")


def test_many_tasks_share_all_but_their_scenario_and_the_rule_stands_anywhere_on_the_shelf(club):
    tasks = [task for task in built(club, "verdict") if len(task.distractors) == 2]
    assert all(paragraphs(task)[-1] == f"Scenario: {task.scenario}" for task in tasks)
    assert len(tasks) > 7 * len({tuple(paragraphs(task)[:-1]) for task in tasks})
    positions = Counter([p.startswith(f"{task.cluster} ") for p in paragraphs(task)].index(True) for task in tasks)
    assert set(positions) == {1, 2, 3}
    assert max(positions.values()) < 0.5 * len(tasks)


def test_a_passage_that_might_bear_on_the_scenario_is_no_distractor():
    texts = [
        "The speed of a cart must not exceed 6 knots.",
        "A barge must not travel at more than 3 knots.",
        "A guest must not feed the goat.",
        "A guest must not feed the goat after sunset.",
        "The steward must lock the cellar.",
    ]
    rules = [rule(text, f"Rule {n}") for n, text in enumerate(texts, 1)]
    for seed in range(5):
        tasks = built(rulebook(rules), "verdict", distractors=4, transfer_share=0, seed=seed)
        for shown in ({task.cluster, *task.distractors} for task in tasks):
            assert len(shown) == 3
            assert not {"Rule 1", "Rule 2"} <= shown
            assert not {"Rule 3", "Rule 4"} <= shown


def test_distractors_come_from_the_tasks_own_side_of_transfer(gym):
    unseen = {task.cluster for task in gym.tasks("transfer")}
    assert any(task.distractors for task in gym.tasks("transfer") if task.family == "verdict")
    for task in gym.tasks_by_id.values():
        assert all((other in unseen) == (task.cluster in unseen) for other in task.distractors)


def test_the_book_changes_the_prompt_and_not_the_task(club):
    shelved, alone, closed = (
        {task.task_id: task for task in built(club, "verdict", **settings)}
        for settings in ({}, {"distractors": 0}, {"book": "closed"})
    )
    assert shelved.keys() == alone.keys() == closed.keys()
    name = next(name for name, task in alone.items() if task.norm == "Rule 3(b)#1")
    assert paragraphs(alone[name])[1:-1] == [
        "Rule 3 Membership cards\n(b) A member must not lend a membership card to another person."
    ]
    assert paragraphs(closed[name])[1:-1] == [f"{club.title}: Rule 3(b) (Membership cards)"]


def test_a_closed_book_names_the_sentence_where_a_paragraph_has_several():
    tasks = built(
        rulebook([rule("A guest must close the gate. A keeper must feed the goat.")]), "verdict", book="closed"
    )
    assert {(paragraphs(task)[1], "goat" in task.scenario) for task in tasks} == {
        ("Test: Rule 1, sentence 1", False),
        ("Test: Rule 1, sentence 2", True),
    }


def test_an_instruction_and_a_template_replace_the_words_and_leave_a_rules_braces_alone():
    book = rulebook([rule("A guest must close the gate.", title="The {scenario} gate")])
    settings = {"instruction": "Be brief.", "templates": r"verdict={book} says:\n{passages}\nCase: {scenario}"}
    for task in built(book, "verdict", **settings):
        assert task.prompt[0].content == (
            "Be brief.\n\nTest says:\nRule 1 The {scenario} gate\nA guest must close the gate.\nCase: " + task.scenario
        )


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"templates": {"verdict": "{passages} {scenario} {answer}"}}, "{answer} is not a placeholder"),
        ({"templates": {"locate": "{scenario}"}}, "without {options}"),
        ({"templates": {"riddle": "{scenario}"}}, "no family is called riddle"),
        ({"templates": "prompts.toml"}, "write FAMILY=TEXT"),
        ({"mix": "verdicts=2"}, "no family is called verdicts"),
        ({"mix": "verdict=0"}, "a weight above 0"),
    ],
)
def test_a_bad_setting_says_what_is_wrong(settings, words):
    with pytest.raises(pydantic.ValidationError, match=words):
        BuildConfig(**settings)


@pytest.mark.parametrize("count", [41, 150])
def test_the_count_is_met_exactly(club, count):
    assert len(built(club, tasks=count)) == count


def test_the_limits_rise_to_meet_the_count(club):
    count = len(built(club, twins_per_norm=1, passages_per_rule=1)) + 30
    assert len(built(club, twins_per_norm=1, passages_per_rule=1, tasks=count)) == count


def test_the_mix_sets_the_shares(club):
    tasks = built(club, tasks=80, mix="verdict=6,compute=1,cloze=1")
    assert Counter(task.family for task in tasks) == {"verdict": 60, "compute": 10, "cloze": 10}


def test_a_count_or_a_mix_that_the_source_cannot_meet_is_reported():
    book = rulebook([rule("A guest must close the gate.")])
    warnings = compile_rulebook(book, BuildConfig(tasks=900, mix="verdict,order")).audit.warnings
    assert ["900 tasks were asked for" in warnings[0], "0 order tasks" in warnings[1]] == [True, True]
    with pytest.raises(InputError, match="--mix"):
        compile_rulebook(book, BuildConfig(mix="order"))


def pairs(source, kinds):
    for number, verdicts in enumerate(kinds):
        twins = (
            posed(
                "verdict",
                source,
                source.text,
                scenario=f"Case {2 * number + side}.",
                reference_response=verdict,
                answer=answer(verdict, verdict=verdict),
                spans=source.spans,
            )
            for side, verdict in enumerate(verdicts)
        )
        yield Draft(as_twins(*twins), passage=source.text)


@pytest.mark.parametrize("count", [None, 120])
def test_a_sources_own_drafts_are_evened_out_among_the_three_verdicts(count):
    source = rule("A guest must close the gate.")
    kinds = [("complies", "violates")] * 200 + [("complies", "undetermined"), ("violates", "undetermined")] * 30
    config = BuildConfig(tasks=count, mix="verdict")
    splits = assemble([source], pairs(source, kinds), config, name="spec.yaml", title="Spec").splits
    verdicts = Counter(task.answer["verdict"] for tasks in splits.values() for task in tasks)
    assert min(verdicts.values()) >= 0.29 * verdicts.total()
    assert verdicts["undetermined"] == (40 if count else 60)


@pytest.mark.parametrize("count", range(20, 26))
def test_the_count_is_met_where_nearly_all_tasks_are_twins(count):
    source = rule("A guest must close the orchard gate. The orchard keeper locks the stable at dusk on every day.")
    drafts = pairs(source, [("complies", "violates")] * 30)
    config = BuildConfig(tasks=count, mix="verdict=20,cloze=1")
    assert sum(map(len, assemble([source], drafts, config, name="spec.yaml", title="Spec").splits.values())) == count
