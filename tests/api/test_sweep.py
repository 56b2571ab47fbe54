import shutil

import pytest

import gymc
from gymc.api.sweep import sweep
from gymc.training.curriculum import Curriculum
from tests.folders import contents, rows

VARY = {"learning-rate": ["1e-4", "1e30"], "shuffle_rewards": [False]}


@pytest.fixture(scope="module")
def config(recipe):
    sizes = {"warmup_steps": 2, "steps": 2, "groups": 2, "samples": 2, "gate_tasks": 8, "max_new_tokens": 4}
    return recipe.model_copy(update=sizes | {"kl_penalty": 0.1})  # So that constant groups update too.


@pytest.fixture(scope="module")
def swept(gym, config, tmp_path_factory):
    return sweep(gym, VARY, tmp_path_factory.mktemp("sweeps") / "sweep", config)


def test_a_sweep_chooses_on_train_tasks_that_no_run_trained_on(swept, gym):
    result, folder = swept
    (name,) = result.chosen.runs
    run, validation = gymc.RunFolder(folder / "runs" / name), rows(folder / "validation" / f"{name}.jsonl")
    assert result.chosen.settings == {"learning_rate": "0.0001", "shuffle_rewards": "False"}
    assert result.chosen.reward.mean == pytest.approx(sum(row["reward"] for row in validation) / len(validation))
    trained = {task.task_id for task in Curriculum.of(gym, run.config).trained}
    assert {row["task_id"] for row in rows(run.path / "ledger.jsonl") if row["phase"] == "train"} <= trained
    assert {row["task_id"] for row in validation} <= {task.task_id for task in gym.tasks("train")} - trained


def test_a_setting_that_diverges_is_a_row_of_the_table_and_shared_the_warm_up(swept):
    result, folder = swept
    assert "not finite" in result.rows[1].failure
    assert gymc.RunFolder(folder / "runs" / result.rows[1].runs[0]).manifest.warmup_from.run == result.chosen.runs[0]
    assert (folder / "sweep.md").read_text().count("\n| ") == 4


def test_resuming_keeps_what_is_done_and_refuses_other_settings(swept, gym, config, tmp_path):
    folder = shutil.copytree(swept[1], tmp_path / "sweep")
    done = folder / "runs" / swept[0].chosen.runs[0]
    before, vary = contents(done), VARY | {"learning-rate": [1e-4, 2e-4]}
    with pytest.raises(gymc.InputError, match="holds a sweep already"):
        sweep(gym, vary, folder, config)
    with pytest.raises(gymc.InputError, match="started with steps = 2, not 3"):
        sweep(gym, vary, folder, config.model_copy(update={"steps": 3}), resume=True)
    result, _ = sweep(gym, vary, folder, config, resume=True)
    assert contents(done) == before
    assert swept[0].chosen in result.rows
    assert result.rows[0].reward.mean >= result.rows[1].reward.mean


def test_runs_added_to_a_sweep_of_format_2_train_as_its_release_did(swept, gym, config, tmp_path):
    (tmp_path / "sweep.json").write_text(swept[0].model_copy(update={"format_version": 2}).model_dump_json())
    result, _ = sweep(gym, {"learning_rate": [2e-4]}, tmp_path, config, resume=True)
    added = gymc.RunFolder(tmp_path / "runs" / result.chosen.runs[0]).config
    assert (result.format_version, added.task_order, added.advantage) == (2, "shuffled", "centered")


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        ({"rate": [1]}, "no such setting"),
        ({"seed": [1, 2]}, "--seeds"),
        ({"samples": [4, 1]}, "--vary samples=1"),
        ({"stop_on_fail": [False, True]}, "holdout"),
        ({"minutes": [1, 2]}, "Give --steps"),
        ({"samples": []}, "no list of values"),
        ({"learning_rate": ["1e-3", "0.001"]}, "Give each value once"),
    ],
)
def test_a_bad_grid_is_refused_before_any_run(gym, config, tmp_path, vary, words):
    with pytest.raises(gymc.InputError, match=words):
        sweep(gym, vary, tmp_path / "sweep", config)
    assert not (tmp_path / "sweep").exists()
