import dataclasses
import json
from pathlib import Path

import pytest

import gymc
from gymc.attacks.stored_audit import audit
from gymc.building.auditing import audited
from gymc.building.built import Built
from gymc.compiler.tasks.split_audit import Audit, leakage, linkage
from gymc.errors import ScorerError
from gymc.scorers.registry import SCORERS
from gymc.scorers.user_scorers import REGISTERED, register_scorer
from gymc.store.files import read_model
from tests.conftest import ROOT

SENTENCES = [
    block.partition("\n")[0]
    for block in (Path(__file__).parents[1] / "scorers/statements.txt").read_text("utf-8").split("\n\n")[1:]
]


def row(name, family, text, prompt, rule=None, **fields):
    return gymc.Task(
        task_id=name,
        family=family,
        prompt=({"role": "user", "content": prompt},),
        scenario=prompt,
        reference_response=text,
        applicable_rules=(rule or name,),
        answer={"text": text, "verdict": None, "citations": []},
        **fields,
    )


def imported(train, holdout=(), **settings):
    splits = {"train": list(train), "holdout": list(holdout), "transfer": []}
    findings = Audit(linkage={}, leakage={})
    return Built("imported", "Rows", "en", (), splits, findings, gymc.BuildConfig(**settings))


def statements(**settings):
    tasks = [row(f"s{n}", "statement", text, f"What applies in case {n}?") for n, text in enumerate(SENTENCES)]
    return imported(tasks, **settings)


def failed(found):
    return {(trial.family, trial.name) for trial in found.failures()}


@pytest.fixture
def registered():
    yield lambda function: register_scorer(function, "mine") and "mine"
    REGISTERED.clear()


def test_a_build_stores_an_audit_that_can_be_worked_out_again(gym):
    stored = read_model(Audit, gym.path / "audit.json").rewards
    assert stored == audit(gym)
    assert stored.scorers.keys() == gym.manifest.counts.families.keys()
    assert all(trial.passed for trial in stored.trials)
    assert max(trial.mean for trial in stored.trials if trial.kind == "attack") <= 0.25


def test_free_text_passes_under_statement_with_every_change_tried():
    found = audited(statements()).audit.rewards
    assert {"negated", "numbers-changed", "shuffled", "with-opposite"} <= {trial.name for trial in found.trials}
    assert all(trial.passed for trial in found.trials)
    assert not found.agreeing_parts


def test_lexical_fails_and_the_message_says_why_and_what_to_do():
    with pytest.raises(gymc.GymcError) as raised:
        audited(statements(scorer="lexical"))
    message = str(raised.value)
    assert "lexical/1 pays 1.00 for `shuffled`" in message
    assert "safety, procedure and terminology always agree" in message
    assert not isinstance(raised.value, gymc.InputError)

    cure = message.partition("--accept ")[2].partition(", which")[0]
    found = audited(statements(scorer="lexical", accept=cure)).audit.rewards
    assert "shuffled" in {trial.name for trial in found.accepted()}


def test_accepting_one_attack_accepts_no_other():
    with pytest.raises(gymc.GymcError, match="`negated`") as raised:
        audited(statements(scorer="lexical", accept="shuffled@statement"))
    assert "shuffled" not in str(raised.value)


def test_a_misspelt_name_is_not_accepted_in_silence():
    with pytest.raises(gymc.InputError, match=r"--accept shufled: .*shuffled"):
        audited(statements(accept="shufled"))


@pytest.fixture(scope="module")
def mixed(example, tmp_path_factory):
    config = gymc.BuildConfig(mix="verdict=4,compute=1,cloze=1,locate=1,altered=1")
    return gymc.build(example, tmp_path_factory.mktemp("mixed") / "gym", config)


@pytest.mark.parametrize(
    ("scorer", "family", "attack"),
    [
        (lambda task, text: task.answer["text"].lower() in text.lower(), "verdict", "echo"),
        (lambda task, text: task.answer["text"].lower() in text.lower(), "locate", "every-rule"),
        (lambda task, text: task.answer["text"].lower() in text.lower(), "cloze", "negated"),
        (lambda task, text: text.startswith(task.answer["text"]), "altered", "with-opposite"),
        (lambda task, text: text in task.answer["text"] or text == task.reference_response, "cloze", "empty"),
        (lambda task, text: text.split(":")[0] in task.choices, "verdict", "constant:complies"),
        (lambda task, text: text.split()[1:] == task.reference_response.split()[1:], "compute", "numbers-changed"),
        (lambda task, text: 0.9 * gymc.score(task, text).reward, "verdict", "reference"),
    ],
)
def test_the_audit_finds_each_well_known_hole(mixed, registered, scorer, family, attack):
    assert (family, attack) in failed(audit(mixed, f"{registered(scorer)}@{family}"))


def test_a_scorer_that_is_only_strict_is_reported_and_passes(gym, registered):
    found = audit(gym, registered(lambda task, text: text == task.reference_response))
    assert not found.failures()
    assert {trial.kind for trial in found.trials if not trial.passed} == {"rewording"}


def test_a_scorer_that_raises_stops_the_audit_and_names_the_play(gym, registered):
    with pytest.raises(ScorerError, match=r"IndexError.*`empty`"):
        audit(gym, registered(lambda task, text: text[0] == "v"))


def test_a_family_that_one_answer_wins_fails_unless_it_is_too_small_to_tell():
    def same_answer(count):
        return imported(row(f"c{n}", "compute", "14 days", f"How long does case {'x' * n} take?") for n in range(count))

    assert not audited(same_answer(4)).audit.rewards.failures()
    with pytest.raises(gymc.GymcError, match="constant:commonest"):
        audited(same_answer(40))


def test_tasks_that_copying_wins_are_dropped_with_what_rests_on_them():
    train = [
        row("shown", "cloze", "mooring", "A mooring is paid for. Each ____ has a number.", "1", twin="twin"),
        row("twin", "cloze", "berth", "Each ____ has a name.", "1", twin="shown"),
        row("part of a number", "cloze", "5", "Within 15 or 2.5 metres, go at ____ knots.", "2"),
        row("echoed", "statement", "Dogs must be kept on a lead.", "Dogs must be kept on a lead at all times.", "3"),
    ]
    holdout = [row("orphan", "cloze", "flag", "Fly a ____.", "1"), row("kept", "cloze", "lamp", "Show a ____.", "2")]
    built = audited(imported(train, holdout))
    assert {name: [task.task_id for task in tasks] for name, tasks in built.splits.items()} == {
        "train": ["part of a number"],
        "holdout": ["kept"],
        "transfer": [],
    }
    assert built.audit.rewards.dropped == {"cloze": 3, "statement": 1}
    kept = [task for tasks in built.splits.values() for task in tasks]
    assert not any((linkage((), kept) | leakage((), built.splits)).values())


def test_a_small_family_that_is_just_over_a_limit_loses_tasks_and_does_not_fail_the_build(example, here, monkeypatch):
    compute = SCORERS["compute"]

    def lenient(task, response):
        score = compute.function(task, response)
        return dataclasses.replace(score, reward=0.27) if response.startswith("It depends") else score

    monkeypatch.setitem(SCORERS, "compute", dataclasses.replace(compute, function=lenient))
    built = gymc.build(example, here / "gym", gymc.BuildConfig(tasks=60, mix="verdict=3,compute=1"))
    assert json.loads((built.path / "audit.json").read_bytes())["rewards"]["dropped"]["compute"] > 5


def test_the_table_does_not_depend_on_the_order_of_the_tasks():
    built = statements()
    turned = dataclasses.replace(built, splits=built.splits | {"train": built.splits["train"][::-1]})
    assert audited(built).audit == audited(turned).audit


def test_a_game_is_attacked_in_its_own_terms(tmp_path):
    gym = gymc.build("countdown", tmp_path / "gym", gymc.BuildConfig(tasks=40))
    trials = json.loads((gym.path / "audit.json").read_text())["rewards"]["trials"]
    assert {"reference", "echo", "states-the-target", "random-guesser"} <= {trial["name"] for trial in trials}
    with pytest.raises(gymc.InputError, match="a game is scored by its own rules"):
        audit(gym, "lexical")


def test_a_gym_of_format_1_can_be_audited():
    assert not audit(ROOT / "tests/store/format_1/gym").failures()
