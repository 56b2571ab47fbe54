import json
import shutil
import subprocess
import sys

import pytest

import gymc
from gymc.api.verify import verification
from gymc.store.reviews import record_review
from gymc.verification.derived import write_evidence
from tests.folders import rows
from tests.forging import cover, cover_evaluation, edit_json, edit_rows, edit_text, rehash
from tests.scripted_runs import OVERFLOW


def first(lines, **fields):
    return next(row for row in lines if fields.items() <= row.items())


def test_a_trained_run_verifies_wholly_on_another_path_with_no_torch_and_holds_no_local_path(finished, tmp_path):
    moved = shutil.copytree(finished.path, tmp_path / "moved")
    script = "import sys; sys.modules.update(torch=None); from gymc.cli.app import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "verify", moved, "--strict"], capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, f"{moved}: everything agrees with its records.")
    place = str(finished.path.parents[1]).encode()
    assert not [file for file in moved.rglob("*") if file.is_file() and place in file.read_bytes()]


def test_a_changed_byte_in_any_file_is_named(run):
    for file in sorted(run.rglob("*")):
        name = file.relative_to(run).as_posix()
        # A manifest's hashes are tested below, and one file of the scorer's copy stands for all.
        if (
            file.is_file()
            and name not in ("run.json", "evidence.json", ".gitattributes")
            and not name.startswith("scorer/gymc_")
        ):
            before = file.read_bytes()
            file.write_bytes(before + b" ")
            assert name in gymc.verify(run)
            file.write_bytes(before)


def test_covering_no_edit_changes_nothing(run):
    cover(run)
    assert gymc.verify(run, strict=True) is None


def as_error(row, error):
    row.update(error=error, why=error, reward=None, parts={}, answer=None, response="", tokens=0, truncated=False)


def swap_gate_task(lines):
    """For another task that was answered right, with its answer."""
    wrong, right = (first(lines, checkpoint="step-2", reward=reward) for reward in (0.0, 1.0))
    wrong.update(right)


LEDGER_EDITS = {
    "a reward": (lambda lines: first(lines, reward=0.0).update(reward=1.0), "reward is 1.0, not 0.0"),
    "a part": (lambda lines: first(lines, reward=0.0)["parts"].update(correct=1.0), "scores: parts.correct is"),
    "a response": (lambda lines: first(lines, reward=1.0).update(response="Pass."), "reward is 1.0, not 0.0"),
    "a row's task": (
        lambda lines: lines[0].update(task_id=first(lines, split="transfer")["task_id"]),
        "holdout split lacks",
    ),
    "the first row": (lambda lines: lines.pop(0), "should be the episode of the holdout gate at step-0"),
    "the last row": (lambda lines: lines.pop(), "its end should be the episode of the holdout gate at step-4 without"),
    "a bad episode": (lambda lines: lines.remove(first(lines, phase="train", reward=0.0)), "should be the episode"),
    "a repeated row": (lambda lines: lines.insert(3, dict(lines[3])), "should be the episode of the transfer gate"),
    "a row at the end": (lambda lines: lines.append(dict(lines[-1])), "stands after the run's last episode"),
    "the order": (lambda lines: lines.insert(0, lines.pop(1)), "one episode for each of this gate's tasks"),
    "a gate's task": (swap_gate_task, "holds one of its episodes twice"),
    "an invented error": (lambda lines: as_error(first(lines, reward=0.0), "502"), "that training never records"),
    "a false overflow": (
        lambda lines: as_error(first(lines, phase="train", sample=1), OVERFLOW.error),
        "fits the context",
    ),
    "an error with a reward": (lambda lines: lines[0].update(error="502"), "a reward or an error, and not both"),
    "one row's scorer": (lambda lines: lines[-1].update(scorer="lexical/1"), "names the scorer lexical/1"),
    "a count of tokens": (lambda lines: first(lines, phase="train").update(tokens=1), "step 1.answer_tokens is"),
}


@pytest.mark.parametrize(("change", "message"), LEDGER_EDITS.values(), ids=LEDGER_EDITS)
def test_a_covered_edit_of_the_ledger_is_found(run, change, message):
    edit_rows(run / "ledger.jsonl", change)
    cover(run)
    assert message in gymc.verify(run)


def test_a_removed_row_breaks_the_chain(run):
    edit_rows(run / "ledger.jsonl", lambda lines: lines.pop(5))
    rehash(run / "run.json")
    assert "line 6 was changed, or a row before it was removed" in gymc.verify(run)


def other_verdict(tasks):
    task = first(tasks, family="verdict")
    task["answer"]["verdict"] = "complies" if task["answer"]["verdict"] == "violates" else "violates"


EDITS = {
    "a step's reward": (
        edit_rows,
        "metrics.jsonl",
        [lambda steps: steps[-1].update(reward=0.123)],
        "4.reward is 0.123",
    ),
    "a step": (edit_rows, "metrics.jsonl", [lambda steps: steps.pop()], "one row for each of the 6 steps"),
    "a loss": (edit_rows, "metrics.jsonl", [lambda steps: steps[0].update(loss=0.5)], "summary.json: run_sha256 is"),
    "an outcome": (
        edit_json,
        "gates/step-0.json",
        [lambda gate: gate.update(outcome="pass")],
        "not that of its checks",
    ),
    "a look": (edit_json, "gates/warmup.json", [lambda g: g["look"].update(interims=0)], "more than its share"),
    "an interval": (edit_json, "gates/step-4.json", [lambda g: g["gain"].update(low=0.123)], "gain.low is 0.123"),
    "a gate's count": (
        edit_json,
        "gates/step-4.json",
        [lambda g: g["overall"].update(tasks=270)],
        "overall.tasks is 270",
    ),
    "the steps": (edit_text, "config.toml", ["\nsteps = 4", "\nsteps = 6"], "not those that config.toml asks for"),
    "the samples": (edit_text, "config.toml", ["samples = 4", "samples = 3"], "should be the episode of sample 0"),
    "a step's tasks": (edit_rows, "metrics.jsonl", [lambda steps: steps[-1]["tasks"].reverse()], "sample 0 of step 4"),
    "no tasks": (edit_rows, "metrics.jsonl", [lambda steps: steps[-1].pop("tasks")], "does not name its tasks"),
    "an SFT task": (edit_rows, "metrics.jsonl", [lambda steps: steps[0].update(tasks=["x"])], "is not in train"),
    "the rate": (edit_text, "config.toml", ["= 4e-05", "= 5e-05"], "train step 1.learning_rate is 4e-05"),
    "the rank": (edit_text, "config.toml", ["lora_rank = 32", "lora_rank = 8"], "r is 32, but config.toml gives 8"),
    "the harness": (edit_text, "config.toml", ["harness = false", "harness = true"], "but the gym's is"),
    "the temperature": (edit_text, "config.toml", ["= 0.9", "= 0.7"], "summary.json: run_sha256 is"),
    "the adapter": (edit_text, "adapter/adapter_model.safetensors", ["1", "2"], "is not that of the last checkpoint"),
    "a checkpoint": (edit_text, "checkpoints/step-2/adapter_model.safetensors", ["1", "2"], "summary.json"),
    "the status": (edit_json, "run.json", [lambda run: run.update(status="stopped")], "but none did"),
    "a hash struck out": (edit_json, "run.json", [lambda r: r["files"].pop("ledger.jsonl")], "no hash of ledger.jsonl"),
    "a gate struck out": (
        edit_json,
        "run.json",
        [lambda r: r["files"].pop("gates/step-2.json")],
        "step-2.json: was added",
    ),
    "the summary": (edit_json, "summary.json", [lambda s: s["ledger"].update(errors=7)], "ledger.errors is 7, but"),
    "a plot": (edit_text, "plots/gates.svg", ['cy="', 'cy="1'], "plots/gates.svg: line"),
    "the card": (edit_text, "README.md", ["4 RL steps", "40 RL steps"], "run/README.md: line"),
    "the gym's card": (edit_text, "gym/README.md", ["26 rules", "27 rules"], "gym/README.md: line"),
    "an answer": (edit_rows, "gym/data/train.jsonl", [other_verdict], "has a reference that does not score 1"),
    "a prompt": (edit_rows, "gym/data/train.jsonl", [lambda t: t[0]["prompt"][0].update(content="?")], "gym/README.md"),
    "a task": (edit_rows, "gym/data/holdout.jsonl", [lambda tasks: tasks.pop()], "gym.json: counts.tasks is"),
    "the coverage": (edit_json, "gym/audit.json", [lambda a: a["coverage"].update(rules=9)], "coverage.rules is 9"),
    "an attack": (
        edit_json,
        "gym/audit.json",
        [lambda a: a["rewards"]["trials"][0].update(mean=2)],
        "reference@verdict.mean is 2",
    ),
    "a check": (edit_json, "gym/audit.json", [lambda a: a["leakage"].update(lies=[])], "a check that gymc does not"),
}


@pytest.mark.parametrize(("edit", "name", "how", "message"), EDITS.values(), ids=EDITS)
def test_a_covered_edit_of_any_other_file_is_found(run, edit, name, how, message):
    edit(run / name, *how)
    cover(run)
    assert message in gymc.verify(run)


@pytest.mark.parametrize(
    "name",
    ["adapter/adapter_model.bin", "scorer/gymc_scorer/errors/__init__.py", "gates/step-9.json", "gym/data/more.jsonl"],
)
def test_a_file_that_could_be_loaded_in_place_of_a_hashed_one_is_found(run, name):
    (run / name).parent.mkdir(exist_ok=True)
    (run / name).touch()
    (run / "notes.txt").touch()
    assert gymc.verify(run) == f"{run / name}: was added, as no manifest lists it."


def test_a_note_among_the_data_is_named_and_a_pending_rejection_changes_nothing(small_gym, tmp_path):
    gym = shutil.copytree(small_gym.path, tmp_path / "gym")
    (gym / "data/notes.txt").write_text("Mine.")
    record_review(gym, small_gym.tasks("train")[0], "rejected")
    found = verification(gym, strict=True)
    assert (found.difference, ["data/notes.txt: was added" in line for line in found.remarks]) == (None, [True])


def test_a_copy_of_the_adapter_at_the_root_must_be_the_one_that_was_judged(run):
    copy = shutil.copy(run / "adapter/adapter_model.safetensors", run)
    assert gymc.verify(run) is None
    shutil.copy(run / "checkpoints/step-0/adapter_model.safetensors", run)
    assert gymc.verify(run) == f"{copy}: is not the adapter that the gate judged."


def test_only_the_authors_hash_tells_a_run_from_one_whose_evidence_was_all_made_again(run):
    told = verification(run).sha256
    assert gymc.verify(run, sha256=told) is None
    edit_text(run / "config.toml", "temperature = 0.9", "temperature = 0.7")
    cover(run)
    (run / "evidence.json").unlink()
    write_evidence(gymc.RunFolder(run))
    assert gymc.verify(run) is None
    assert "is not the run that you were told of" in gymc.verify(run, sha256=told)


@pytest.mark.parametrize("name", ["run.json", "evidence.json", "gym/gym.json", "ledger.jsonl", "gates/step-0.json"])
@pytest.mark.parametrize("content", [None, b"", b"[1]\n", b"\xff"])
def test_a_lost_or_damaged_file_is_a_difference_and_no_traceback(run, name, content):
    (run / name).unlink()
    if content is not None:
        (run / name).write_bytes(content)
        if name.startswith(("ledger", "gates")):
            rehash(run / "run.json")
    assert name.rpartition("/")[2] in gymc.verify(run)


def test_a_folder_of_something_else_is_bad_input(tmp_path):
    with pytest.raises(gymc.InputError, match="not a gym, a run or an evaluation"):
        gymc.verify(tmp_path)


def test_an_evaluation_verifies_until_a_row_is_edited_or_dropped(small_gym, tmp_path):
    path = gymc.evaluate(small_gym, baseline="random", out=tmp_path / "evaluation").path
    assert gymc.verify(path, strict=True) is None
    kept = (path / "ledger.jsonl").read_bytes()
    for change, message in [
        (lambda lines: first(lines, reward=0.0).update(reward=1.0), "is not what its response scores"),
        (lambda lines: lines.reverse(), "does not hold each rollout"),
        (lambda lines: lines.pop(), "evaluation.json: "),
    ]:
        (path / "ledger.jsonl").write_bytes(kept)
        edit_rows(path / "ledger.jsonl", change)
        cover_evaluation(path)
        assert message in gymc.verify(path)


def test_every_field_of_an_evaluation_is_under_its_hash(small_gym, tmp_path):
    record = gymc.evaluate(small_gym, baseline="reference", tasks=4, out=tmp_path / "out").path / "evaluation.json"
    kept = record.read_bytes()
    for change in (
        lambda fields: fields.update(gym="Another book"),
        lambda fields: fields["conditions"].update(temperature=0.5),
        lambda fields: fields["conditions"]["subject"].update(name="a large model"),
        lambda fields: fields.pop("sha256"),
    ):
        record.write_bytes(kept)
        edit_json(record, change)
        assert "evaluation.json: changed since" in gymc.verify(record.parent)


def test_the_summary_has_the_ledgers_counts_and_each_checkpoints_hashes(small_run):
    summary = json.loads((small_run.path / "summary.json").read_bytes())
    lines = rows(small_run.path / "ledger.jsonl")
    trained = [row["reward"] for row in lines if row["phase"] == "train"]
    assert (summary["ledger"]["episodes"], summary["ledger"]["head"]) == (len(lines), lines[-1]["hash"])
    assert summary["training"]["mean_over_episodes"] == pytest.approx(sum(trained) / 64, abs=1e-6)
    assert [(each["name"], len(each["files"])) for each in summary["checkpoints"]] == [
        (name, 2) for name in ("step-0", "warmup", "step-2", "step-4")
    ]


@pytest.mark.parametrize("spoil", [lambda card: card.write_text("Mine."), lambda card: card.unlink()])
def test_an_evaluation_verifies_whatever_became_of_its_gyms_card(small_gym, tmp_path, spoil):
    small_gym.copy_to(tmp_path / "gym")
    spoil(tmp_path / "gym/README.md")
    done = gymc.evaluate(tmp_path / "gym", baseline="reference", tasks=4, out=tmp_path / "out")
    assert gymc.verify(done.path, strict=True) is None
