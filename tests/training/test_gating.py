import shutil

import pytest

import gymc
from gymc.evalgates.gates import history_of
from gymc.evalgates.ledger import read_ledger
from tests import tiny


def at_gates(run):
    return history_of(episode for episode in read_ledger(run.path / "ledger.jsonl") if episode.phase == "gate")


@pytest.fixture
def copy(finished, tmp_path):
    return gymc.RunFolder(shutil.copytree(finished.path, tmp_path / "run"))


def test_gates_run_at_step_0_after_the_warm_up_on_the_way_and_at_the_end(finished):
    gates = finished.gates()
    assert [(gate.checkpoint, gate.confidence) for gate in gates] == [
        ("step-0", 0.95),
        ("warmup", 0.99),
        ("step-2", 0.99),
        ("step-4", 0.95),
    ]
    assert [gate.checkpoint for gate in finished.gates("transfer")] == ["step-0", "step-4"]
    assert ["keeps transfer" in {check.name for check in gate.checks} for gate in gates] == [False] * 3 + [True]
    last = gates[-1]
    assert last.warmup_gain.mean + last.rl_gain.mean == pytest.approx(last.gain.mean, abs=1e-5)
    assert gymc.verify(finished, strict=True) is None


def test_an_extension_is_one_more_final_look(copy):
    run = gymc.train(copy.gym, copy.path, gymc.TrainConfig(steps=5), resume=True)
    last = run.gates()[-1]
    assert (last.checkpoint, last.look.extension, last.confidence) == ("step-5", 1, 0.988)
    assert gymc.verify(run, strict=True) is None


def test_a_harness_run_with_shots_is_evaluated_as_it_was_gated(gym, recipe, here):
    settings = {"harness": True, "shots": 1, "warmup_steps": 0, "steps": 0, "gate_tasks": 2, "max_new_tokens": 2}
    settings["model"] = str(tiny.save(here / "model", max_position_embeddings=4096))
    run = gymc.train(gym, here / "run", recipe.model_copy(update=settings))
    evaluation = gymc.evaluate(run)
    assert (evaluation.record.conditions.harness, evaluation.result) == (True, run.gates()[-1])
    assert [episode.response for episode in evaluation.episodes] == [
        e.response for e in at_gates(run)["step-0", "holdout"]
    ]
    assert not evaluation.passed
