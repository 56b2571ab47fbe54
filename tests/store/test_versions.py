"""What `verify` makes of a folder from an older gymc, and of a false claim to be one."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import gymc
from gymc.api.verify import PartlyVerified, verification
from gymc.attacks import plays
from gymc.cards import model_card
from gymc.evalgates import checks
from gymc.scorers.registry import SCORERS
from gymc.store import user_code
from gymc.training import schedule
from gymc.training.curriculum import TaskOrder
from gymc.verification.versions import VERSIONS, version_of
from tests.forging import cover, edit_json, edit_rows, edit_text
from tests.scripted_runs import scripted_run

FORMAT_1 = Path(__file__).with_name("format_1")


def raise_version(patch, component):
    patch.setitem(VERSIONS, component, (*VERSIONS[component], "9.0.0"))
    if (name := component.removesuffix(" scorer")) in SCORERS:
        patch.setitem(SCORERS, name, replace(SCORERS[name], version=version_of(component)))


def harsher_locate(patch):
    old = SCORERS["locate"]

    def halved(task, response):
        score = old.function(task, response)
        return score if response == task.reference_response else replace(score, reward=score.reward / 2)

    patch.setitem(SCORERS, "locate", replace(old, function=halved))


CHANGES = {
    "locate scorer": (harsher_locate, {"scores", "card", "summary", "rates"}),
    "gates": (lambda patch: patch.setattr(checks, "LEAST_LEAD", 0.99), {"scores", "card", "summary", "rates"}),
    "schedule": (lambda patch: patch.setattr(schedule, "WARMUP_RAMP", 50), {"scores", "gates", "card", "summary"}),
    "model card": (
        lambda patch: patch.setattr(model_card, "citation", lambda summary: "Cite me."),
        {"scores", "gates", "summary", "rates"},
    ),
}
PARTS = {
    "scores": "the scores of",
    "gates": "every figure and check",
    "card": "its plots",
    "summary": "summary.json",
    "rates": "learning rates",
}


@pytest.mark.parametrize("component", CHANGES)
def test_a_change_of_behaviour_costs_only_its_own_part_once_its_version_is_raised(run, monkeypatch, component):
    change, still_reproduced = CHANGES[component]
    before, release = verification(run), VERSIONS[component][-1]
    change(monkeypatch)
    assert gymc.verify(run) is not None
    raise_version(monkeypatch, component)
    found = verification(run)
    assert (found.difference, found.needs, found.integrity) == (None, {component: release}, before.integrity)
    assert {part for part, words in PARTS.items() if words in " ".join(found.reproduced)} == still_reproduced
    with pytest.warns(PartlyVerified, match=f"of the {component}. gymc {release} reproduces it"):
        assert gymc.verify(run) is None
    assert gymc.verify(run, strict=True).startswith("Not recomputed:")

    def raise_a_verdict(lines):
        next(row for row in lines if (row["family"], row["reward"]) == ("verdict", 0))["reward"] = 1.0

    edit_rows(run / "ledger.jsonl", raise_a_verdict)
    cover(run)
    assert "is not what its response scores" in gymc.verify(run)


def test_another_shuffle_and_another_rewording_need_no_new_version(run, monkeypatch):
    at, rewordings = TaskOrder.at, plays.rewordings
    monkeypatch.setattr(TaskOrder, "at", lambda order, step: at(order, step + 1)[::-1])
    monkeypatch.setattr(
        plays, "rewordings", lambda task: rewordings(task) | {"reworded:new": f" {task.reference_response}"}
    )
    assert gymc.verify(run, strict=True) is None


def test_a_trial_that_is_now_played_in_other_words_is_listed(small_gym, monkeypatch):
    old = plays.rewordings
    monkeypatch.setattr(plays, "rewordings", lambda task: old(task) | {"reworded:label": f" {task.reference_response}"})
    found = verification(small_gym)
    assert found.difference is None
    assert ["does not play reworded:label as" in line for line in found.not_recomputed] == [True]


def test_a_field_that_an_old_result_lacks_is_listed_and_is_no_difference(run):
    edit_json(run / "gates/step-4.json", lambda gate: gate["overall"].pop("deviation"))
    cover(run)
    (run / "evidence.json").unlink()
    found = verification(gymc.card(run).parent)
    assert found.difference is None
    assert ["has no overall.deviation" in line for line in found.not_recomputed] == [True]


@pytest.mark.parametrize(
    ("edit", "name", "change", "message"),
    [
        (edit_rows, "ledger.jsonl", lambda rows: rows[0].update(reward=0.5), "step-0.json: overall.reward is"),
        (edit_rows, "metrics.jsonl", lambda rows: rows[-1].update(reward=0.123), "4.reward is 0.123"),
        (edit_json, "gates/step-0.json", lambda gate: gate.update(outcome="pass"), "not that of its checks"),
    ],
)
def test_a_forgery_is_found_when_no_component_is_left_to_reproduce_it(run, monkeypatch, edit, name, change, message):
    for component in list(VERSIONS):
        raise_version(monkeypatch, component)
    assert verification(run).difference is None
    edit(run / name, change)
    cover(run)
    assert message in gymc.verify(run)


def test_every_scorer_has_its_version_in_the_table():
    assert {name: scorer.version for name, scorer in SCORERS.items()} == {
        name.removesuffix(" scorer"): version_of(name) for name in VERSIONS if name.endswith(" scorer")
    }


def call_verdicts(name):
    return lambda lines: [row.update(scorer=name) for row in lines if row["family"] == "verdict"]


CLAIMS = {
    "an older scorer": (
        edit_rows,
        "ledger.jsonl",
        [call_verdicts("verdict/1")],
        "version 1 of the verdict scorer, which never",
    ),
    "a newer scorer": (edit_rows, "ledger.jsonl", [call_verdicts("verdict/99")], "Upgrade gymc"),
    "another scorer": (edit_rows, "ledger.jsonl", [call_verdicts("mine/1")], "names the scorer mine/1"),
    "an older card": (edit_text, "README.md", ["<!-- gymc card", ""], "version 1 of the model card"),
    "a newer card": (edit_text, "README.md", ["gymc card ", "gymc card 9"], "Upgrade gymc"),
    "an older gate": (edit_json, "gates/step-4.json", [lambda gate: gate.update(version=1)], "version 1 of the gates"),
    "an older audit": (
        edit_json,
        "gym/gym.json",
        [lambda gym: gym["components"].update({"split audit": 1})],
        "version 1 of the split audit",
    ),
    "an older run": (edit_json, "run.json", [lambda run: run.update(format_version=1)], "claims an older format"),
}


@pytest.mark.parametrize(("edit", "name", "how", "message"), CLAIMS.values(), ids=CLAIMS)
def test_a_version_that_cannot_have_written_the_folder_is_a_difference(run, edit, name, how, message):
    edit(run / name, *how)
    cover(run)
    assert message in gymc.verify(run)


@pytest.mark.parametrize(
    ("edit", "name", "change", "message"),
    [
        (edit_rows, "ledger.jsonl", lambda lines: lines[0].update(reward=1.0), "step-0.json: overall.reward is 0.0"),
        (edit_rows, "ledger.jsonl", lambda lines: lines.pop(), "its end should be the episode"),
        (edit_json, "gates/step-1.json", lambda gate: gate.update(outcome="pass"), "not that of its checks"),
    ],
)
def test_format_1_is_held_to_its_own_records(tmp_path, edit, name, change, message):
    run = shutil.copytree(FORMAT_1, tmp_path / "run")
    edit(run / name, change)
    cover(run)
    assert message in gymc.verify(run)


def test_an_edited_copy_of_the_scorer_is_named_and_never_run(run, tmp_path):
    (run / "scorer/rescore.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert "scorer/rescore.py: missing, or not the file that was hashed" in gymc.verify(run)
    cover(run)
    assert "first in scorer/rescore.py. Read it before you run it." in gymc.verify(run, strict=True)
    assert not (tmp_path / "ran").exists()


def test_a_users_scorer_runs_only_where_it_is_named(example, tmp_path, monkeypatch):
    code = tmp_path / "mine.py"
    code.write_text("import gymc\n\ndef halved(task, response):\n    return gymc.score(task, response).reward ** 2\n")
    config = gymc.BuildConfig(tasks=80, mix="verdict", scorer=f"{code}:halved")
    run = scripted_run(gymc.build(example, tmp_path / "gym", config), tmp_path / "run")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "another user"))
    monkeypatch.setattr(user_code, "_named", {})
    found = verification(run)
    assert (found.difference, "--code FILE.py:NAME" in found.not_recomputed[0]) == (None, True)
    assert gymc.verify(run, strict=True, code=[f"{code}:halved"]) is None


def test_an_evaluation_in_format_1_is_held_to_its_ledger(tmp_path):
    shutil.copy(FORMAT_1 / "ledger.jsonl", tmp_path)
    shutil.copy(FORMAT_1 / "gates/step-1.json", tmp_path / "result.json")
    with pytest.warns(PartlyVerified, match="has no copy of its gym"):
        assert gymc.verify(tmp_path) is None
    edit_json(tmp_path / "result.json", lambda result: result["overall"].update(accuracy=0.9))
    assert "overall.accuracy is 0.9" in gymc.verify(tmp_path)
