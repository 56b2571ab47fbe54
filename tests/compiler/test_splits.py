from collections import Counter

import pytest

from gymc.compiler.extraction.extract import Extraction, extract_norms
from gymc.compiler.pipeline import compile_rulebook
from gymc.compiler.tasks.draft import Draft, answer
from gymc.compiler.tasks.near_duplicates import alike
from gymc.compiler.tasks.split_audit import leakage, linkage
from gymc.compiler.tasks.splits import split, split_rows
from gymc.config import BuildConfig
from gymc.errors import GymcError
from gymc.seeds import digest
from gymc.types.task import SPLITS, Message, Task
from tests.provisions import rule, rulebook


@pytest.fixture
def splits(gym):
    return {split: gym.tasks(split) for split in SPLITS}


def failed(findings):
    return {check for check, tasks in findings.items() if tasks}


def test_train_shows_nothing_of_a_transfer_rule(gym, splits):
    unseen = [rule for rule in gym.rules() if any(rule.id in task.applicable_rules for task in splits["transfer"])]
    shown = "\n".join(task.prompt[0].content for task in splits["train"])
    assert unseen
    for each in unseen:
        assert f"{each.label} {each.title}" not in shown
        assert not any(line[-40:] in shown for line in each.text.splitlines() if len(line) > 50)


def test_holdout_has_new_tasks_on_trained_rules(splits):
    trained = {task.applicable_rules for task in splits["train"]}
    assert splits["holdout"]
    assert all(task.applicable_rules in trained for task in splits["holdout"])
    assert {task.scenario for task in splits["train"]}.isdisjoint(task.scenario for task in splits["holdout"])


@pytest.mark.parametrize("seed", range(5))
def test_rules_that_repeat_a_sentence_are_never_transfer(seed):
    repeated = "No person may carry an open lantern into the hay barn at night."
    rules = [rule(f"{repeated}\nA guest must close gate number {n}.", f"Rule {n}") for n in (1, 2)]
    rules += [rule(f"A guest must not feed the {beast}.", f"Rule {n}") for n, beast in enumerate(["goat", "mule"], 3)]
    compiled = compile_rulebook(rulebook(rules), BuildConfig(seed=seed, transfer_share=0.5))
    assert {task.applicable_rules[0] for task in compiled.splits["transfer"]} == {"Rule 3", "Rule 4"}


@pytest.mark.parametrize("seed", range(12))
def test_holdout_gets_its_share_of_a_rare_family(seed):
    def draft(rule, family, number):
        words = f"{family} {digest(rule, family, number)}"
        fields = {"prompt": (), "scenario": words, "reference_response": "", "answer": {}}
        return Draft((Task(task_id=words, family=family, applicable_rules=(rule,), **fields),))

    drafts = [draft(rule, "cloze", n) for rule in "abcd" for n in range(5)] + [draft(r, "verdict", 0) for r in "abc"]
    held = Counter(task.family for task in split(drafts, (), share=0.2, seed=seed)["holdout"])
    assert (held["cloze"], held["verdict"] >= 1) == (4, True)


def test_the_audit_sees_a_train_task_in_holdout(gym, splits):
    moved = next(task for task in splits["train"] if task.family == "verdict")
    splits["holdout"].append(moved)
    assert failed(leakage(gym.rules(), splits)) == {
        "repeats a train scenario",
        "repeats the facts of a train scenario",
        "is apart from its twin",
    }


def test_the_audit_sees_a_transfer_rule_in_train(gym, splits):
    unseen = next(task for task in splits["transfer"] if task.family == "verdict")
    quoting = {
        "prompt": (Message(role="user", content=unseen.prompt[0].content),),
        "distractors": unseen.applicable_rules,
    }
    splits["train"][0] = splits["train"][0].model_copy(update=quoting)
    assert failed(leakage(gym.rules(), splits)) == {
        "is in train and applies or offers a transfer rule",
        "is in train and quotes a transfer rule",
    }


def test_the_audit_sees_an_untrained_rule_in_holdout(gym, splits):
    splits["holdout"], splits["transfer"] = splits["transfer"], []
    assert failed(leakage(gym.rules(), splits)) == {"is in holdout but its rule is not in train"}


def test_the_audit_sees_each_broken_link(gym, splits):
    task = next(task for task in splits["train"] if task.family == "verdict")
    broken = task.model_copy(update={"spans": ()})
    assert len(failed(linkage(gym.rules(), [broken, broken.model_copy()]))) == 3


LONG = "The warden of the northern gate writes the name of each visitor in the green book that lies beside the door"


def row(number, scenario, rules=(), text="yes"):
    prompt = (Message(role="user", content=scenario),)
    fields = {"scenario": scenario, "reference_response": text, "applicable_rules": rules, "answer": answer(text)}
    return Task(task_id=f"row-{number}", family="statement", prompt=prompt, **fields)


@pytest.mark.parametrize(
    ("other", "same"),
    [
        (LONG.upper() + "!", True),
        (LONG.replace("door", "gate"), True),
        (LONG.replace("writes", "never writes"), False),
        (LONG + " 2", False),
        ("The warden of the northern gate is asleep", False),
    ],
)
def test_a_near_duplicate_has_the_same_numbers_and_denials_and_nearly_the_same_words(other, same):
    assert bool(list(alike([(LONG, "", None), (other, "", None)]))) == same


@pytest.mark.parametrize("seed", range(3))
def test_rows_without_rules_are_split_with_their_near_duplicates(seed):
    rows = [row(f"{n}{end}", f"In week {n}: {LONG} {end}") for n in range(60) for end in ("today", "now")]
    splits = split_rows(rows, holdout_share=0.25, transfer_share=0.2, seed=seed)
    weeks = {name: {task.scenario.partition(":")[0] for task in tasks} for name, tasks in splits.items()}
    assert [len(tasks) for tasks in splits.values()] == [90, 30, 0]
    assert weeks["train"].isdisjoint(weeks["holdout"])
    assert not failed(leakage([], splits) | linkage([], rows))


def test_rows_that_name_rules_give_a_transfer_split():
    rows = [row(f"{n}-{k}", f"Question {k} on rule {n}?", (f"R{n}",)) for n in range(10) for k in range(4)]
    splits = split_rows(rows, holdout_share=0.25, transfer_share=0.2, seed=0)
    assert [len(tasks) for tasks in splits.values()] == [24, 8, 8]
    assert not failed(leakage([], splits))


def test_the_audit_sees_a_near_duplicate_and_a_repeat_in_a_gym_without_rules():
    train, near = row(1, LONG, ("R",)), row(2, f"{LONG} today", ("R",))
    assert failed(leakage([], {"train": [train], "holdout": [near], "transfer": []})) == {
        "nearly repeats a train scenario"
    }
    splits = {"train": [row(1, LONG)], "holdout": [row(2, LONG)], "transfer": []}
    assert failed(leakage([], splits)) == {"repeats a train scenario"}


@pytest.mark.parametrize("seed", range(6))
def test_rules_that_one_norm_links_stay_on_one_side(seed, monkeypatch):
    acts = ["feed the goat", "ride a mule", "chase any swan", "wake our boar", "shear that lamb", "sell one calf"]
    rules = [rule(f"A guest must not {act}.", f"Rule {n}") for n, act in enumerate(acts, 1)]
    found = extract_norms(rules)
    norms = (found.norms[0].model_copy(update={"other_rules": ("Rule 2",)}), *found.norms[1:])
    monkeypatch.setattr("gymc.compiler.pipeline.extract_norms", lambda _: Extraction(norms, ()))
    splits = compile_rulebook(rulebook(rules), BuildConfig(seed=seed, transfer_share=0.5)).splits
    unseen = {task.cluster for task in splits["transfer"]}
    assert unseen
    assert ("Rule 1" in unseen) == ("Rule 2" in unseen)
    linked = {task.applicable_rules for tasks in splits.values() for task in tasks if task.norm == norms[0].id}
    assert linked == {("Rule 1", "Rule 2")}


def test_a_leak_fails_the_build(monkeypatch):
    def careless(drafts, *_, **__):
        tasks = [task for draft in drafts for task in draft.tasks]
        return {"train": tasks[::2], "holdout": tasks[1::2], "transfer": []}

    monkeypatch.setattr("gymc.compiler.tasks.assembly.split", careless)
    with pytest.raises(GymcError, match="failed its own audit"):
        compile_rulebook(rulebook([rule("A guest must not feed the goat.")]), BuildConfig())


def test_coverage_says_which_rules_lack_what_and_why():
    rules = [
        rule("A guest must not feed the goat."),
        rule("The keeper shall be deemed the owner.", "Rule 2"),
        rule("The yard is swept on Mondays.", "Rule 3"),
        rule("—", "Rule 4"),
    ]
    coverage = compile_rulebook(rulebook(rules), BuildConfig()).audit.coverage
    assert (coverage.modal_rules, coverage.modal_share, coverage.twin_share) == (2, 0.5, 1)
    assert [(gap.rule, gap.page, gap.lacks) for gap in coverage.uncovered] == [
        ("Rule 2", 1, "verdict tasks"),
        ("Rule 4", 1, "any task"),
    ]
    assert coverage.uncovered[1].reason == "has no sentence of text"
