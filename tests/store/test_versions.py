"""What `verify` makes of a folder from an older gymc, and of a false claim to be one."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import gymc
from gymc.api.verify import PartlyVerified, verification
from gymc.cards import render
from gymc.evalgates import run_summary
from gymc.scorers.registry import SCORERS
from gymc.store import user_code
from gymc.types.gate import GateResult
from tests.forging import cover, edit_json, edit_rows, edit_text
from tests.scripted_runs import scripted_run

FORMAT_1 = Path(__file__).with_name("format_1")


def later_scorer(patch):
    patch.setitem(SCORERS, "locate", replace(SCORERS["locate"], version=SCORERS["locate"].version + 1))


LATER = {
    "scorer": (later_scorer, "rewards are from locate/"),
    "card": (lambda patch: patch.setattr(render, "VERSION", 99), "README.md: written by version"),
    "summary": (lambda patch: patch.setattr(run_summary, "VERSION", 99), "summary.json: written by version"),
    "gates": (lambda patch: patch.setattr(GateResult.model_fields["format_version"], "default", 99), "of the gates"),
}


@pytest.mark.parametrize(("upgrade", "gap"), LATER.values(), ids=LATER)
def test_a_later_gymc_passes_the_run_and_says_what_it_could_not_recompute(run, monkeypatch, upgrade, gap):
    upgrade(monkeypatch)
    with pytest.warns(PartlyVerified, match=gap):
        assert gymc.verify(run) is None
    assert gymc.verify(run, strict=True).startswith("Not recomputed:")

    def raise_a_verdict(lines):
        next(row for row in lines if (row["family"], row["reward"]) == ("verdict", 0))["reward"] = 1.0

    edit_rows(run / "ledger.jsonl", raise_a_verdict)
    cover(run)
    assert "is not what its response scores" in gymc.verify(run)


def test_rewards_of_a_lost_scorer_must_still_give_the_gates_means(run, monkeypatch):
    later_scorer(monkeypatch)
    edit_rows(run / "ledger.jsonl", lambda lines: next(r for r in lines if r["family"] == "locate").update(reward=0.5))
    cover(run)
    assert "step-0.json: overall.reward is" in gymc.verify(run)


def call_verdicts(name):
    return lambda lines: [row.update(scorer=name) for row in lines if row["family"] == "verdict"]


CLAIMS = {
    "an older scorer": (edit_rows, "ledger.jsonl", [call_verdicts("verdict/1")], "names verdict/1, and no gymc"),
    "a newer scorer": (edit_rows, "ledger.jsonl", [call_verdicts("verdict/99")], "names verdict/99, and no gymc"),
    "another scorer": (edit_rows, "ledger.jsonl", [call_verdicts("mine/1")], "names the scorer mine/1"),
    "an older card": (edit_text, "README.md", [f"<!-- gymc card {render.VERSION} -->", ""], "version 1 of the card"),
    "a newer card": (edit_text, "README.md", ["gymc card ", "gymc card 9"], "Upgrade gymc"),
    "an older gate": (edit_json, "gates/step-4.json", [lambda gate: gate.update(format_version=1)], "one version"),
    "an older audit": (edit_json, "gym/audit.json", [lambda a: a.update(format_version=1)], "version 1 of the audit"),
    "an older run": (edit_json, "run.json", [lambda run: run.update(format_version=1)], "claims version 1"),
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
        (edit_rows, "ledger.jsonl", lambda lines: lines.pop(), "ends without the episode"),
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
