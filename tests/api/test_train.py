import json
import shutil
from collections import Counter
from statistics import fmean

import pytest

import gymc
from gymc.api.merge import merge
from tests.folders import contents, rows


def test_every_rollout_and_every_step_is_recorded(finished):
    ledger, metrics = rows(finished.path / "ledger.jsonl"), rows(finished.path / "metrics.jsonl")
    assert Counter(row["step"] for row in ledger if row["phase"] == "train") == dict.fromkeys([1, 2, 3, 4], 4 * 8)
    assert Counter(row["phase"] for row in metrics) == {"warmup": 50, "train": 4}
    assert {row["split"] for row in ledger if row["phase"] == "train"} == {"train"}
    assert fmean(row["loss"] for row in metrics[30:50]) < 0.75 * fmean(row["loss"] for row in metrics[:5])
    assert any(row["grad_norm"] > 0 for row in metrics[50:])


def test_gates_run_at_the_start_after_the_warm_up_and_at_the_end(finished):
    assert [gate.checkpoint for gate in finished.gates()] == ["step-0", "warmup", "step-2", "step-4"]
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
    assert contents(finished.path) == before


@pytest.mark.usefixtures("here")
def test_evaluate_runs_the_untrained_model_on_tasks_that_the_gates_did_not_see(finished):
    evaluation = gymc.evaluate(finished, split="train", tasks=6)
    asked = Counter(row["checkpoint"] for row in rows(evaluation.path / "ledger.jsonl"))
    assert (asked["step-0"], asked["step-4"]) == (6, 6)


@pytest.mark.usefixtures("here")
def test_evaluate_refuses_another_base_model(finished, tmp_path):
    from tests import tiny

    with pytest.raises(gymc.InputError, match="not the model that this run was trained on"):
        gymc.evaluate(finished, model=str(tiny.save(tmp_path / "tiny-llama", "qwen3")))


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        ("countdown", {"shots": 2}),
        ("nerdle", {"keep_thinking": 1}),
        ("alphabet-sort", {"loss": "clipped", "updates": 2}),
        ("harness", {"harness": True, "train_families": ("cloze",)}),
    ],
)
def test_every_kind_of_gym_trains_and_verifies(source, settings, gym, tmp_path):
    from tests import tiny

    building = gymc.BuildConfig(tasks=30, **({"min_turns": 2} if source == "alphabet-sort" else {}))
    played = gym if source == "harness" else gymc.build(source, tmp_path / "gym", building)
    # Most tokens stop a reply, as a game ends with one that is cut off.
    model = tiny.save(tmp_path / "model", max_position_embeddings=8192, eos_token_id=list(range(2, 280)))
    sizes = {"warmup_steps": 1, "warmup_tasks": 1, "steps": 1, "groups": 1, "samples": 2, "gate_tasks": 2}
    config = gymc.TrainConfig(model=str(model), dtype="float32", max_new_tokens=16, **sizes, **settings)
    run = gymc.train(played, tmp_path / "run", config)
    warmup, step = run.metrics()
    assert warmup.grad_norm > 0
    assert (step.errors, step.truncated) == (0, 0)
    assert (step.turns > 1) == (source != "countdown")
    assert gymc.verify(run) is None


def test_a_merged_model_stands_alone_and_answers_as_the_adapter_does(finished, tiny_model, tmp_path):
    import torch
    from peft import PeftModel
    from transformers import AutoModelForCausalLM, AutoTokenizer

    folder = merge(finished, tmp_path / "merged")
    ids = AutoTokenizer.from_pretrained(folder)("the member must", return_tensors="pt").input_ids
    merged, base = (AutoModelForCausalLM.from_pretrained(path) for path in (folder, tiny_model))
    untrained = base(ids).logits
    torch.testing.assert_close(
        merged(ids).logits, PeftModel.from_pretrained(base, finished.path / "adapter")(ids).logits, atol=1e-4, rtol=0
    )
    assert (merged(ids).logits - untrained).abs().max() > 0.1
    assert [name for name, data in contents(folder).items() if "adapter" in name or bytes(tiny_model) in data] == []


def test_a_prompt_past_the_context_is_refused_before_anything_is_written(gym, recipe, tmp_path):
    with pytest.raises(gymc.InputError, match="exceed the context of 64"):
        gymc.train(gym, tmp_path / "run", recipe.model_copy(update={"context_tokens": 64}))
    assert not (tmp_path / "run").exists()


def test_running_out_of_memory_names_the_cure(gym, recipe, tmp_path):
    with pytest.raises(gymc.GymcError, match="Out of memory"):
        gymc.train(gym, tmp_path / "run", recipe.model_copy(update={"lora_rank": 10**15}))


def test_a_rulebook_run_has_maxrl_and_twins_in_one_step(finished):
    assert (finished.config.advantage, finished.config.task_order) == ("maxrl", "twins")
    tasks, steps = finished.gym.tasks_by_id, [set(row.tasks) for row in finished.metrics() if row.phase == "train"]
    twins = [{tasks[name].twin for name in step} - {None} for step in steps]
    assert any(twins)
    assert all(own <= step for own, step in zip(twins, steps, strict=True))


def test_maxrl_is_refused_where_a_reward_can_be_negative(gym, recipe, tmp_path):
    cookbook = gymc.build("countdown", tmp_path / "gym", gymc.BuildConfig(tasks=30, reward_mode="cookbook"))
    for played, settings, words in (
        (cookbook, {}, r"no answer earns -0\.1"),
        (gym, {"harness": True}, r"no answer earns -0\.1"),
        (gym, {"normalize_advantages": True}, "Give one"),
    ):
        with pytest.raises(gymc.InputError, match=words):
            gymc.train(played, tmp_path / "run", recipe.model_copy(update={"advantage": "maxrl"} | settings))
    assert not (tmp_path / "run").exists()


def test_minutes_choose_the_steps_and_timing_leaves_no_trace(gym, tiny_model, tmp_path, monkeypatch):
    from gymc.training import budget, launch

    def measure(*arguments, **options):
        assert min(vars(budget.measure(*arguments, **options)).values()) > 0
        return budget.Costs(sft_step=3000, rl_step=6000, holdout_gate=1000, transfer_gate=1000)

    monkeypatch.setattr(launch, "measure", measure)
    sizes = {"groups": 2, "samples": 2, "warmup_tasks": 2, "gate_tasks": 2, "max_new_tokens": 3, "kl_penalty": 0.1}
    config = gymc.TrainConfig(model=str(tiny_model), dtype="float32", minutes=400, **sizes)
    run = gymc.train(gym, tmp_path / "run", config)
    assert (run.config.warmup_steps, run.config.steps, run.config.minutes) == (3, 1, None)
    again = gymc.train(gym, tmp_path / "again", run.config.model_copy(update={"model": config.model}))
    for name in ("ledger.jsonl", "adapter/adapter_model.safetensors"):
        assert (again.path / name).read_bytes() == (run.path / name).read_bytes()
    assert gymc.train(gym, run.path, config, resume=True).manifest == run.manifest
    with pytest.raises(gymc.InputError, match="no steps left to choose"):
        gymc.train(gym, tmp_path / "fixed", config.model_copy(update={"steps": 1, "warmup_steps": 1}))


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
