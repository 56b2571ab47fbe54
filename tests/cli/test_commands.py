import io
import json
import os
import shutil
import subprocess
import sys

import pytest
from reportlab.pdfgen.canvas import Canvas
from rich import progress as bars
from rich.console import Console

from gymc.cli import terminal
from tests.folders import contents

pytestmark = pytest.mark.usefixtures("here")


@pytest.fixture
def quick(tiny_model):
    return ("--model", tiny_model, "--warmup-steps", 0, "--steps", 1, "--gate-tasks", 6)


def refused(result, *words):
    code, out, err = result
    assert (code, out, err.count("\n")) == (2, "", 1), err
    assert all(word in err for word in words), err


def without(module, *arguments):
    """Runs the command line in a process where the module cannot be imported."""
    code = f"import sys; sys.modules[{module!r}] = None; from gymc.cli.app import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True, check=False
    )
    return done.returncode, done.stdout, done.stderr


def blank_pdf():
    canvas = Canvas(buffer := io.BytesIO())
    canvas.drawString(72, 720, "Hello")
    canvas.save()
    return buffer.getvalue()


@pytest.mark.parametrize("kind", ["missing", "empty", "truncated", "binary", "text", "no rules"])
def test_a_bad_source_exits_2_with_one_line_and_spares_the_earlier_gym(cli, kind, example, gym, here):
    data = {
        "empty": b"",
        "truncated": example.read_bytes()[:1500],
        "binary": bytes(range(256)) * 8,
        "text": b"this is not a pdf",
        "no rules": blank_pdf(),
    }
    if kind in data:
        (here / "book.pdf").write_bytes(data[kind])
    earlier = shutil.copytree(gym.path, here / "gym")
    refused(cli("build", "book.pdf", "--out", earlier), "book.pdf")
    assert contents(earlier) == contents(gym.path)


def test_an_unknown_model_exits_2_and_leaves_no_run(cli, example, here):
    refused(cli("run", example, "--model", "./no/such/model"), "no/such/model", "--model")
    assert not (here / "runs").exists()


def test_a_terminal_that_knows_only_ascii_still_gets_its_summary(example, here):
    command = [sys.executable, "-m", "gymc", "build", example, "--out", "règles"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True, check=True)
    assert done.stdout.startswith(b"Built r?gles")


def test_a_missing_extra_exits_2_before_any_work(example, here):
    refused(without("peft", "run", example), "train extra")
    assert contents(here) == {}


def test_build_score_verify_and_help_do_without_torch(example, finished, here):
    (here / "none.jsonl").touch()
    for arguments in (["--help"], ["build", example], ["score", "none.jsonl"], ["verify", finished.path]):
        code, _, err = without("torch", *arguments)
        assert code == 0, err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[train]\nstpes = 3", "train.stpes: no such setting"),
        ("[train]\nsteps = -1", "train.steps"),
        ("[train\n", "line 1"),
    ],
)
def test_a_bad_config_names_the_place(cli, gym, here, text, words):
    (here / "c.toml").write_text(text)
    refused(cli("train", gym.path, "--config", "c.toml"), "c.toml", words)


def test_a_bad_flag_value_names_the_flag(cli, gym):
    refused(cli("train", gym.path, "--samples", 1), "--samples 1")


def test_a_flag_overrides_the_config_file(cli, example, here):
    (here / "c.toml").write_text("[build]\nseed = 3\nrights = 'CC0'", encoding="utf-8-sig")
    assert cli("build", example, "--config", "c.toml", "--seed", 4)[0] == 0
    config = json.loads((here / "gyms/boat-club/gym.json").read_text())["config"]
    assert (config["seed"], config["rights"]) == (4, "CC0")


def test_run_ends_with_the_outcome_and_where_to_look(cli, example, quick, here):
    code, out, err = cli("run", example, *quick)
    assert (code, "Gate: fail" in out, "Model: " in err) == (0, True, True)
    *_, paths, sample = out.rstrip().split("\n\n")
    assert len(paths.splitlines()) >= 5 and all((here / line.split()[-1]).exists() for line in paths.splitlines()[-5:])
    assert sample.startswith("Holdout task") and "\nAfter " in sample
    assert cli("evaluate", "runs/boat-club-1")[0] == 1
    assert cli("verify", "runs/boat-club-1")[0] == 0


def test_train_takes_the_last_gym_and_a_new_folder_each_time(cli, example, quick, here):
    refused(cli("train"), "gymc build")
    cli("build", example)
    assert [cli("train", *quick)[0] for _ in range(2)] == [0, 0]
    assert sorted(path.name for path in (here / "runs").iterdir()) == ["boat-club-1", "boat-club-2"]
    assert "boat-club-2" in cli("train", "--resume")[1]


def test_a_gate_that_stops_training_exits_1(cli, gym, quick):
    code, out, _ = cli("train", gym.path, *quick, "--steps", 3, "--gate-every", 1, "--stop-on-fail")
    assert (code, "A gate stopped the run at step 1" in out) == (1, True)


def test_evaluate_scores_a_model_on_a_gym(cli, gym, tiny_model, here):
    code, out, _ = cli("evaluate", gym.path, "--model", tiny_model, "--split", "transfer", "--tasks", 4)
    assert (code, out.splitlines()[0]) == (1, "tiny-llama on transfer")
    assert json.loads((here / "evaluations/boat-club-1/result.json").read_text())["overall"]["tasks"] == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_score_keeps_the_order_of_its_rows(cli, gym, here, encoding):
    tasks = gym.tasks("holdout")[:2]
    given = [
        {"task_id": tasks[1].task_id, "response": tasks[1].reference_response},
        {"task_id": tasks[0].task_id, "response": ""},
    ]
    (here / "r.jsonl").write_text("\r\n\r\n".join(map(json.dumps, given)), encoding=encoding)
    scored = [json.loads(line) for line in cli("score", "r.jsonl", "--gym", gym.path)[1].splitlines()]
    assert [(row["task_id"], row["reward"]) for row in scored] == [(tasks[1].task_id, 1), (tasks[0].task_id, 0)]
    assert list(scored[0]) == ["task_id", "reward", "parts", "why"]


@pytest.mark.parametrize("line", ["{", "[]", '{"task_id": "x"}', '{"task_id": "x", "response": ""}'])
def test_score_names_a_bad_line(cli, gym, here, line):
    (here / "r.jsonl").write_text(f"\n{line}\n")
    refused(cli("score", "r.jsonl", "--gym", gym.path), "r.jsonl: line 2")


def test_the_time_left_follows_the_pace_so_far(monkeypatch, capsys):
    now = [0]
    monkeypatch.setattr(terminal.time, "monotonic", lambda: now[0])
    lines = terminal.Lines()
    lines.update("RL", 1, 10)
    now[0] = 60
    lines.update("RL", 4, 10)
    assert capsys.readouterr().err == "RL: 4 of 10; about 2 min 0 s left\n"


def test_a_note_is_shown_as_text():
    console = Console(file=io.StringIO(), force_terminal=True)
    terminal.Bars(bars.Progress(console=console)).note("[red]x[/red] \x1b[2J")
    assert console.file.getvalue() == "[red]x[/red]  [2J\n"
