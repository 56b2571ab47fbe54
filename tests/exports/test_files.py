"""What an export writes, and what it refuses."""

import json
import re
import shutil
from pathlib import Path

import pyarrow.parquet
import pytest
import typer
from typer.testing import CliRunner

import gymc
from gymc.api.export import export
from gymc.cli import exporting
from gymc.exports import bundle
from gymc.exports.frameworks import FRAMEWORKS
from gymc.scorers.user_scorers import REGISTERED, register_scorer
from tests.exports.cases import ROOT


def files_of(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def commands_of(folder):
    return re.search("```sh\n(.*?)```", (folder / "README.md").read_text(), re.DOTALL)[1]


@pytest.mark.parametrize("name", ["rows", "own scorer"])
@pytest.mark.parametrize("to", FRAMEWORKS)
def test_an_export_is_the_same_bytes_each_time_and_has_no_local_path(name, to, built, tmp_path):
    first, second = (files_of(export(built(name), to, tmp_path / place).path) for place in ("a", "b/c"))
    assert first == second
    for place in (tmp_path.parent, ROOT):
        assert not [file for file, content in first.items() if bytes(place) in content]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b"]


@pytest.mark.parametrize("to", FRAMEWORKS)
def test_a_title_reaches_no_code_and_no_command(to, built, tmp_path):
    odd = Path(shutil.copytree(built("rows").path, tmp_path / "odd"))
    title = "x'\"; touch pwned\n```sh\n$(touch pwned)\n``` {{ 7 * 7 }} <script>"
    (odd / "gym.json").write_text(json.dumps(json.loads((odd / "gym.json").read_bytes()) | {"title": title}))
    plain, titled = export(built("rows"), to, tmp_path / "a").path, export(odd, to, tmp_path / "b").path
    changed = {name for name, content in files_of(titled).items() if content != (plain / name).read_bytes()}
    assert changed == {"README.md", "export.json"}
    assert commands_of(titled) == commands_of(plain)
    heading = (titled / "README.md").read_text().partition("\n")[0]
    assert r"{{ 7 \* 7 }} \<script\>" in heading


@pytest.mark.parametrize(
    ("to", "safeguards"),
    [
        ("verl", ["trainer.logger=console", "RAY_USAGE_STATS_ENABLED=0"]),
        ("trl", ["--report_to none"]),
        ("verifiers", ["--no-push", "--client.base-url http://127.0.0.1", "harness.id null", "type subprocess"]),
        ("inspect", ["LOCAL_BASE_URL=http://127.0.0.1", "--model openai-api/local/"]),
    ],
)
def test_the_readmes_command_turns_off_what_uploads(to, safeguards, exported):
    commands = commands_of(exported("rows", to))
    assert [flag for flag in safeguards if flag not in commands] == []


def test_verls_command_trains_an_adapter_and_saves_it(exported):
    settings = dict(word.split("=") for word in commands_of(exported("rows", "verl")).split() if word.count("=") == 1)
    assert int(settings["trainer.save_freq"]) > 0
    assert int(settings["actor_rollout_ref.model.lora_rank"]) > 0
    assert settings["actor_rollout_ref.rollout.load_format"] == "safetensors"  # Or vLLM has no base weights.


def test_the_sources_rights_go_with_its_tasks(exported):
    assert r"CC BY 4.0, \<Jetty Club\>" in (exported("rows", "inspect") / "README.md").read_text()


def test_countdown_has_tinyzeros_columns(built, exported):
    folder, task = exported("puzzles", "verl"), built("puzzles").tasks("holdout")[1]
    target, nums = task.answer["target"], task.answer["nums"]
    assert pyarrow.parquet.read_table(folder / "test.parquet").to_pylist()[1] == {
        "target": target,
        "nums": nums,
        "data_source": "countdown",
        "prompt": [{"role": "user", "content": task.prompt[0].content}],
        "ability": "math",
        "reward_model": {"ground_truth": {"numbers": nums, "target": target}, "style": "rule"},
        "extra_info": {"index": 1, "split": "test"},
    }


@pytest.mark.parametrize("name", ["document", "rows"])
def test_each_split_keeps_its_tasks_and_their_prompts(name, built, exported):
    folder = exported(name, "verl")
    for split, file in {"train": "train", "holdout": "test", "transfer": "transfer"}.items():
        path = folder / f"{file}.parquet"
        rows = pyarrow.parquet.read_table(path).to_pylist() if path.exists() else []
        assert [(row["extra_info"]["task_id"], row["prompt"]) for row in rows] == [
            (task.task_id, [message.model_dump() for message in task.prompt]) for task in built(name).tasks(split)
        ]


def test_a_prompt_has_the_worked_examples_and_the_tools(exported):
    def first(folder):
        return json.loads((folder / "data/train.jsonl").read_bytes().split(b"\n")[0])["prompt"]

    assert [m["role"] for m in first(exported("countdown", "trl"))] == ["user", "assistant"] * 2 + ["user"]
    system, user = first(exported("nerdle", "tinker"))
    assert "calculator" in system["content"] and "secret equation" in user["content"]


@pytest.mark.parametrize("to", ["verl", "trl"])
@pytest.mark.parametrize(
    ("name", "harness", "cure"),
    [
        ("nerdle", False, "--nerdle-form turn --no-calculator"),
        ("nerdle turn with tool", False, "--no-calculator"),
        ("alphabet", False, "--max-turns 1"),
        ("own game", False, "verifiers, inspect, openenv or tinker."),
        ("rows", True, "leave out --harness"),
    ],
)
def test_episodes_are_refused_where_one_completion_is_scored(name, harness, cure, to, exported, tmp_path):
    with pytest.raises(gymc.InputError, match=f"several turns.*{cure}"):
        exported(name, to, harness=harness)
    assert not any(tmp_path.iterdir())


def test_a_scorer_of_this_process_alone_is_refused(built, tmp_path, request):
    request.addfinalizer(lambda: REGISTERED.pop("passing"))
    register_scorer(lambda task, response: gymc.score(task, response), "passing")
    folder = gymc.build(built("rows").path / "data/train.jsonl", tmp_path / "gym", gymc.BuildConfig(scorer="passing"))
    with pytest.raises(gymc.InputError, match="registered in this process"):
        export(folder, "trl", tmp_path / "out")


def test_nothing_of_the_users_is_overwritten(built, tmp_path):
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "link").symlink_to(tmp_path / "nowhere")
    for out in (tmp_path, tmp_path / "notes", tmp_path / "link", built("rows").path):
        with pytest.raises(gymc.InputError, match="Give --out a new"):
            export(built("rows"), "trl", out)
    assert files_of(tmp_path) == {"notes": b"mine"}


def test_the_current_folder_is_filled_if_it_is_empty(built, here):
    export(built("rows"), "trl", ".")
    assert Path("train.py").is_file() and not list(Path().glob(".*"))


def test_a_failure_leaves_nothing(built, tmp_path, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    gym = built("rows")
    monkeypatch.setattr(bundle.shutil, "copyfile", full)
    with pytest.raises(OSError, match="No space"):
        export(gym, "trl", tmp_path / "out")
    assert not any(tmp_path.iterdir())


def test_a_changed_gym_and_an_unknown_framework_are_refused(built, tmp_path):
    with pytest.raises(gymc.InputError, match="Choose from verl, trl, verifiers, inspect, openenv, tinker"):
        export(built("rows"), "../cards", tmp_path / "out")
    changed = Path(shutil.copytree(built("rows").path, tmp_path / "changed"))
    (changed / "data/holdout.jsonl").write_text("")
    with pytest.raises(gymc.InputError, match=r"holdout\.jsonl: missing or changed"):
        export(changed, "trl", tmp_path / "out")


def test_the_command_says_what_it_wrote(built, here):
    app = typer.Typer()
    app.command()(exporting.export)
    result = CliRunner().invoke(app, [str(built("own scorer").path), "--to", "TRL"])
    assert result.exit_code == 0
    assert "needs gymc installed" in result.output and re.search(r"your code: code/\w+/mine\.py", result.output)
    assert (here / "exports/gym-trl/train.py").is_file()
