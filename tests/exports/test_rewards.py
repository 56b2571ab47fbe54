"""An export's rewards, without its framework."""

import json
import os
import shutil
import sys

import pyarrow.parquet
import pytest

import gymc
from gymc.api.export import export
from gymc.gyms.episodes import score_script
from gymc.gyms.kinds import open_gym
from tests.exports.cases import ROOT, cases_for, driven, rewards

BARE = ("-S",)
"""No installed package can be imported."""
ONE_REPLY = ["document", "spec", "rows", "mixed", "weighted", "countdown", "nerdle turn", "alphabet turn"]


@pytest.mark.parametrize("name", ONE_REPLY)
def test_one_reply_is_scored_as_gymc_scores_it_with_nothing_installed(name, built, exported, tmp_path):
    cases = cases_for(built(name), tmp_path)
    found = driven(sys.executable, "in_python.py", exported(name, "trl"), cases, flags=BARE)
    assert found == [case["wanted"] for case in cases]


@pytest.mark.parametrize("name", ["nerdle", "alphabet", "own scorer", "own game", "own gym"])
def test_episodes_and_own_code_are_scored_alike_on_another_machine(name, built, exported, tmp_path):
    cases = cases_for(built(name), tmp_path, 35)
    moved = shutil.move(exported(name, "inspect"), tmp_path / "moved")
    found = driven(sys.executable, "in_python.py", moved, cases, XDG_STATE_HOME=str(tmp_path / "other state"))
    assert found == [case["wanted"] for case in cases]
    assert (None in rewards(cases)) == (name == "own scorer")


def test_running_an_export_leaves_the_gym_with_its_own_code(built, exported, tmp_path):
    folder, cases = exported("own gym", "trl"), cases_for(built("own gym"), tmp_path, 7)
    driven(sys.executable, "in_python.py", folder, cases)
    shutil.rmtree(folder)
    assert cases_for(built("own gym"), tmp_path, 7) == cases


def test_a_scorer_in_an_installed_module_is_found_on_another_machine(built, tmp_path, monkeypatch):
    site = tmp_path / "site"
    site.mkdir()
    (site / "house_rules.py").write_text("def brief(task, response):\n    return len(response) < 80\n")
    monkeypatch.syspath_prepend(site)
    config = gymc.BuildConfig(scorer={"default": 99, "house_rules:brief": 1})
    gym = gymc.build(built("rows").path / "data/train.jsonl", tmp_path / "gym", config)
    done, cases = export(gym, "trl", tmp_path / "out"), cases_for(gym, tmp_path, 7)
    assert done.needs_gymc and not done.code
    elsewhere = {
        "XDG_STATE_HOME": str(tmp_path / "state"),
        "PYTHONPATH": os.pathsep.join(map(str, [done.path, ROOT, site])),
    }
    assert driven(sys.executable, "in_python.py", done.path, cases, **elsewhere) == [case["wanted"] for case in cases]


def test_the_harness_is_exported_with_its_tools(built, exported):
    gym, task = open_gym(built("document"), harness=True), built("document").tasks("train")[0]
    scripts = [list(gym.demonstration(task)), [task.reference_response]]
    cases = [{"task_id": task.task_id, "response": script, "truncated": False} for script in scripts]
    folder = exported("document", "openenv", harness=True)
    found = [reward for reward, *_ in driven(sys.executable, "in_python.py", folder, cases)]
    assert found == [score_script(gym, task, script).reward for script in scripts] == [1, -0.1]
    assert (
        "write_answer" in json.loads((folder / "data/train.jsonl").read_bytes().split(b"\n")[0])["prompt"][0]["content"]
    )


def test_another_version_of_a_scorer_is_refused(built, exported, tmp_path):
    folder = exported("alphabet", "openenv")
    (folder / "export.json").write_text((folder / "export.json").read_text().replace("sort/", "sort/9"))
    with pytest.raises(pytest.fail.Exception, match="exported with the scorer alphabet-sort/9"):
        driven(sys.executable, "in_python.py", folder, cases_for(built("alphabet"), tmp_path, 7))


@pytest.mark.parametrize("name", ["countdown", "puzzles", "mixed", "own scorer"])
def test_verls_function_scores_its_parquet_rows(name, built, exported, tmp_path):
    folder, cases = exported(name, "verl"), cases_for(built(name), tmp_path)
    table = pyarrow.parquet.read_table(folder / "train.parquet").to_pylist()
    rows = {task.task_id: row for task, row in zip(built(name).tasks("train"), table, strict=True)}
    found = driven(sys.executable, "as_verl_calls.py", folder, [case | rows[case["task_id"]] for case in cases])
    assert [each["score"] for each in found] == [reward or 0 for reward in rewards(cases)]
    assert [each["scorer_error"] for each in found] == [reward is None for reward in rewards(cases)]


def test_verls_function_scores_a_puzzle_that_the_gym_lacks(exported):
    truth = {"ground_truth": {"numbers": [79, 17, 60], "target": 36}}
    row = {"data_source": "countdown", "reward_model": truth, "extra_info": {}, "truncated": False}
    cases = [row | {"response": [text]} for text in ("\\boxed{79 - 60 + 17}", "\\boxed{79}", "36")]
    found = driven(sys.executable, "as_verl_calls.py", exported("countdown", "verl"), cases, flags=BARE)
    assert [each["score"] for each in found] == [1, 0.3, -0.1]


@pytest.mark.parametrize("name", ["document", "own scorer"])
def test_trls_function_sees_truncation_and_gives_none_for_an_error(name, built, exported, tmp_path):
    cases = cases_for(built(name), tmp_path)
    assert driven(sys.executable, "as_trl_calls.py", exported(name, "trl"), cases) == rewards(cases)


def test_a_gym_of_format_1_is_exported(tmp_path):
    old = gymc.GymFolder(next((ROOT / "tests/store/format_1").rglob("gym.json")).parent)
    folder, cases = export(old, "trl", tmp_path / "out").path, cases_for(old, tmp_path, 21)
    assert driven(sys.executable, "in_python.py", folder, cases, flags=BARE) == [case["wanted"] for case in cases]
