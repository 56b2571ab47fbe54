import json
import shutil
from collections import Counter

import pytest
from filelock import FileLock

import gymc
from tests.folders import contents, rows


class StopAt(gymc.Progress):
    def __init__(self, stage, done):
        self.place = (stage, done)

    def update(self, stage, done, total):
        if (stage, done) == self.place:
            raise KeyboardInterrupt


def interrupted(gym, recipe, folder, stage, done):
    with pytest.raises(KeyboardInterrupt):
        gymc.train(gym, folder, recipe, progress=StopAt(stage, done))
    return folder


def test_every_rollout_and_every_step_is_recorded(finished):
    ledger, metrics = rows(finished.path / "ledger.jsonl"), rows(finished.path / "metrics.jsonl")
    assert Counter(row["step"] for row in ledger if row["phase"] == "train") == dict.fromkeys([1, 2, 3, 4], 4 * 8)
    assert Counter(row["phase"] for row in metrics) == {"warmup": 50, "train": 4}
    assert {row["split"] for row in ledger if row["phase"] == "train"} == {"train"}
    assert metrics[49]["loss"] < metrics[0]["loss"] / 2
    assert any(row["grad_norm"] > 0 for row in metrics[50:])


def test_gates_run_at_the_start_after_the_warm_up_and_at_the_end(finished):
    assert [gate.checkpoint for gate in finished.gates()] == ["step-0", "warmup", "step-2", "step-4"]
    assert [gate.confidence for gate in finished.gates()] == [0.95, 0.975, 0.975, 0.95]
    assert [gate.checkpoint for gate in finished.gates("transfer")] == ["step-0", "step-4"]


def test_the_adapter_has_rank_32_and_alpha_64_on_all_linear_layers(finished):
    config = json.loads((finished.path / "adapter/adapter_config.json").read_text())
    assert (config["r"], config["lora_alpha"]) == (32, 64)
    layers = {name.rpartition(".")[2] for name in config["target_modules"]}
    assert layers == {f"{name}_proj" for name in ("q", "k", "v", "o", "gate", "up", "down")}


def test_no_local_path_reaches_the_run(finished, tmp_path_factory):
    private = str(tmp_path_factory.getbasetemp()).encode()
    assert [name for name, data in contents(finished.path).items() if private in data] == []


@pytest.mark.usefixtures("here")
def test_evaluate_repeats_the_final_gate_and_leaves_the_run_alone(finished):
    before = contents(finished.path)
    evaluation = gymc.evaluate(finished.path)
    assert evaluation.result == finished.gates()[-1]
    assert len(rows(evaluation.path / "ledger.jsonl")) == 2 * 16
    assert contents(finished.path) == before


@pytest.mark.usefixtures("here")
def test_evaluate_runs_the_untrained_model_on_tasks_that_the_gates_did_not_see(finished):
    evaluation = gymc.evaluate(finished, split="train", tasks=6)
    assert Counter(row["checkpoint"] for row in rows(evaluation.path / "ledger.jsonl")) == {"step-0": 6, "step-4": 6}


@pytest.mark.usefixtures("here")
def test_evaluate_refuses_another_base_model(finished, tmp_path):
    from tests import tiny

    with pytest.raises(gymc.InputError, match="not the model that this run was trained on"):
        gymc.evaluate(finished, model=str(tiny.save(tmp_path / "tiny-llama", "qwen3")))


@pytest.mark.parametrize("place", [("Warm-up", 3), ("RL", 1), ("RL", 4)])
def test_a_resumed_run_equals_one_that_was_never_stopped(gym, recipe, finished, tmp_path, place):
    folder = interrupted(gym, recipe, tmp_path / "run", *place)
    assert "unfinished" in gymc.verify(folder)
    gymc.train(gym, folder, resume=True)
    for name in ("ledger.jsonl", "adapter/adapter_model.safetensors"):
        assert (folder / name).read_bytes() == (finished.path / name).read_bytes()
    assert gymc.verify(folder) is None


def test_resuming_refuses_another_recipe_another_gym_and_a_second_process(gym, recipe, example, tmp_path):
    folder = interrupted(gym, recipe, tmp_path / "run", "Warm-up", 1)
    with pytest.raises(gymc.InputError, match="started with groups = 4, not 5"):
        gymc.train(gym, folder, gymc.TrainConfig(groups=5), resume=True)
    with pytest.raises(gymc.InputError, match="is not the gym of"):
        gymc.train(gymc.build(example, tmp_path / "g", gymc.BuildConfig(seed=1)), folder, resume=True)
    with FileLock(folder / ".lock"), pytest.raises(gymc.InputError, match="another process"):
        gymc.train(gym, folder, resume=True)


def test_resuming_may_lower_the_token_budget_but_needs_the_optimizer_whole(gym, recipe, tmp_path):
    folder = interrupted(gym, recipe, tmp_path / "run", "RL", 3)
    damaged = shutil.copytree(folder, tmp_path / "damaged")
    (damaged / "checkpoints/step-2/optimizer.pt").write_bytes(b"PK")
    with pytest.raises(gymc.InputError, match=r"optimizer\.pt: missing or damaged"):
        gymc.train(gym, damaged, resume=True)
    assert gymc.train(gym, folder, gymc.TrainConfig(batch_tokens=300), resume=True).manifest.status == "finished"


def test_running_out_of_memory_names_the_cure(gym, recipe, tmp_path):
    with pytest.raises(gymc.GymcError, match="Out of memory"):
        gymc.train(gym, tmp_path / "run", recipe.model_copy(update={"lora_rank": 10**15}))


def test_training_never_overwrites_a_run_or_a_foreign_folder(gym, recipe, finished):
    with pytest.raises(gymc.InputError, match="holds a run already"):
        gymc.train(gym, finished.path, recipe)
    with pytest.raises(gymc.InputError, match="not an empty folder"):
        gymc.train(gym, gym.path, recipe)


def test_an_edited_gym_is_not_trained_on(gym, recipe, tmp_path):
    copy = shutil.copytree(gym.path, tmp_path / "gym")
    (copy / "data/train.jsonl").write_bytes((copy / "data/holdout.jsonl").read_bytes())
    with pytest.raises(gymc.InputError, match=r"train\.jsonl: missing or changed"):
        gymc.train(copy, tmp_path / "run", recipe)
