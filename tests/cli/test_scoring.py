import io
import json
import subprocess
import sys

import pytest

import gymc
from gymc.scorers.user_scorers import REGISTERED, register_scorer
from gymc.store import user_code
from tests.conftest import ROOT

pytestmark = pytest.mark.usefixtures("here")

MINE = """
from pathlib import Path
import gymc

Path("ran").touch()

def exact(task, response):
    if response == "boom":
        raise KeyError("oops")
    return {"high": 1.5, "nan": float("nan"), "none": None}.get(response, response == task.reference_response)
"""


@pytest.fixture
def scored(cli, here):
    def call(rows, *options):
        (here / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        code, out, err = cli("score", "rows.jsonl", *options)
        return code, [json.loads(line) for line in out.splitlines()], err

    return call


@pytest.fixture
def own_gym(here):
    """A small gym whose reward is half the user's."""
    (here / "code").mkdir()
    (here / "code/mine.py").write_text(MINE)
    config = gymc.BuildConfig(tasks=30, scorer=f"default=1,{here}/code/mine.py:exact=1")
    return gymc.build(ROOT / "examples/boat-club.md", here / "gym", config)


def rewards(result):
    return [row["reward"] for row in result[1]]


def verdict_of(gym):
    return next(task for task in gym.tasks("train") if task.family == "verdict")


def test_rows_come_back_in_order_with_their_reasons(scored, gym):
    task = verdict_of(gym)
    rows = [
        {"task_id": task.task_id, "response": text} for text in ("\ud800", task.reference_response, task.answer["text"])
    ]
    code, out, _ = scored(
        [*rows, rows[1] | {"truncated": True}, rows[1] | {"finish_reason": "length"}], "--gym", gym.path
    )
    assert (code, [row["reward"] for row in out]) == (0, [0, 1, 0.8, 0, 0])
    assert list(out[0]) == ["task_id", "reward", "parts", "why"]


def test_a_game_of_several_turns_has_a_list_for_its_response(scored, here):
    gym = gymc.build("alphabet-sort", here / "gym", gymc.BuildConfig(tasks=20, min_turns=2, max_turns=2))
    task = gym.tasks("train")[0]
    tags = ("alphabetical_sorted", "combined_alphabetical_sorted")
    turns = [f"<{tag}>\n{names}\n</{tag}>" for tag, names in zip(tags, task.answer["references"], strict=True)]
    rows = [{"task_id": task.task_id, "response": response} for response in (turns, turns[:1])]
    assert rewards(scored(rows, "--gym", gym.path)) == [1, 0.5]


@pytest.mark.parametrize(
    ("scorer", "reference", "response", "reward"),
    [
        ("lexical", "stop the train", "train the stop", 1),
        ("statement", "Stop the train.", "Halt the train.", 1),
        ("compute", "14 days", "2 weeks", 1),
        ("compute", 14, 14, 1),
        ("countdown", {"target": 36, "nums": [79, 17, 60]}, "<answer>79 - 60 + 17</answer>", 1),
        ("statement=3,lexical=1", "Stop it", "Halt it", 0.875),
    ],
)
def test_a_scorer_alone_takes_rows_with_a_reference(scored, scorer, reference, response, reward):
    assert rewards(scored([{"reference": reference, "response": response}], "--scorer", scorer)) == [reward]


@pytest.mark.parametrize(
    ("row", "scorer", "words"),
    [
        ({"response": "x"}, "lexical", 'line 2: needs "reference"'),
        ({"reference": "x", "response": None}, "lexical", 'line 2: needs "response"'),
        ({"reference": ["x"], "response": "x"}, "statement", "line 2: "),
        ([], "lexical", "line 2 is not a JSON object"),
        ({}, "lexicl", "no such scorer"),
        ({}, "verdict", "Give --gym"),
        ({}, "lexical=0", "all 0"),
        ({}, "lexical=much", "NAME=WEIGHT"),
        ({}, "absent.py:f", "absent.py: No such file"),
    ],
)
def test_bad_input_gets_one_line(scored, row, scorer, words):
    code, _, err = scored([{"reference": "x", "response": "x"}, row], "--scorer", scorer)
    assert (code, err.count("\n")) == (2, 1)
    assert words in err


def test_standard_input_is_answered_row_by_row():
    command = [sys.executable, "-m", "gymc", "score", "-", "--scorer", "lexical"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT) as process:
        answers = io.TextIOWrapper(process.stdout)
        for response, reward in (("a", 1), ("b", 0)):
            process.stdin.write(json.dumps({"reference": "a", "response": response}).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(answers.readline())["reward"] == reward
    assert process.returncode == 0


def test_a_failing_scorer_gives_the_row_an_error_and_never_a_zero(scored, own_gym, here):
    task = verdict_of(own_gym)
    texts = ("boom", "high", "nan", "none", task.reference_response.upper(), task.reference_response)
    code, out, err = result = scored([{"task_id": task.task_id, "response": t} for t in texts], "--gym", own_gym.path)
    assert (code, rewards(result)) == (1, [None, None, None, None, 0.5, 1])
    assert "KeyError: 'oops'" in out[0]["error"]
    assert "4 of the rows" in err
    assert out[4]["parts"].items() >= {"default": 1, "mine.py:exact": 0, "correct": 1}.items()
    with pytest.raises(gymc.GymcError, match="oops"):
        list(gymc.score_file(here / "rows.jsonl", own_gym))


def test_a_gym_holds_no_path_and_runs_only_code_that_this_user_has_named(cli, own_gym, here, monkeypatch):
    assert not any(str(here) in file.read_text("utf-8") for file in own_gym.path.rglob("*.*"))
    monkeypatch.setattr(user_code, "_named", {})
    assert cli("audit", own_gym.path)[0] == 0

    # Another user, who has the very file in the current folder.
    monkeypatch.setattr(user_code, "_named", {})
    monkeypatch.setenv("XDG_STATE_HOME", str(here / "stranger"))
    (here / "mine.py").write_text(MINE)
    (here / "ran").unlink()
    code, _, err = cli("audit", own_gym.path)
    cli("verify", own_gym.path)
    assert (code, (here / "ran").exists()) == (2, False)
    assert "--scorer mine.py:exact" in err

    cli("audit", own_gym.path, "--scorer", "mine.py:exact")
    assert cli("audit", own_gym.path)[0] == 0
    (here / "mine.py").write_text(MINE + "# edited")
    assert "changed since the gym was built" in cli("audit", own_gym.path)[2]


def test_a_stored_name_without_a_pin_is_never_loaded(cli, own_gym, here):
    manifest = json.loads((own_gym.path / "gym.json").read_text("utf-8"))
    manifest["config"]["scorer"] = {"code/mine.py:exact": 1}
    (own_gym.path / "gym.json").write_text(json.dumps(manifest))
    (here / "ran").unlink()
    assert (cli("audit", own_gym.path)[0], (here / "ran").exists()) == (2, False)


def test_a_scorer_may_come_from_a_module_an_entry_point_or_registration(scored, here, monkeypatch):
    (here / "house_scorers.py").write_text("def half(task, response):\n    return 0.5\n")
    (info := here / "house-2.1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: house\nVersion: 2.1\n")
    (info / "entry_points.txt").write_text("[gymc.scorers]\nhalf = house_scorers:half\n")
    monkeypatch.syspath_prepend(here)
    monkeypatch.setitem(REGISTERED, "quarter", None)
    register_scorer(lambda task, response: gymc.Score(0.25, {}, "A quarter."), "quarter")
    for name, reward in (("house_scorers:half", 0.5), ("half", 0.5), ("quarter", 0.25)):
        assert rewards(scored([{"reference": "x", "response": "y"}], "--scorer", name)) == [reward]


def test_audit_prints_its_table_and_fails_another_reward(cli, gym):
    code, out, _ = cli("audit", gym.path, "--scorer", "lexical@procedure")
    assert code == 1
    assert "procedure, scored by lexical/1" in out
    assert "verdict, scored by verdict/3" in out
    assert "FAILS" in out
    code, out, _ = cli("audit", gym.path, "--json")
    assert (code, json.loads(out)) == (0, json.loads((gym.path / "audit.json").read_text("utf-8"))["rewards"])


def test_a_build_that_fails_its_audit_exits_1_and_writes_nothing(cli, here):
    code, _, err = cli("build", ROOT / "examples/boat-club.md", "--out", "gym", "--scorer", "lexical", "--tasks", 60)
    assert (code, (here / "gym").exists()) == (1, False)
    assert "--accept " in err


def test_a_row_may_have_choices_and_say_in_a_string_that_it_was_cut_off(here):
    row = {"reference": "green", "choices": ["red", "green"], "response": "B"}
    lines = [json.dumps(row | {"truncated": flag}) for flag in ("false", "true", "TRUE", 1)]
    (here / "rows.jsonl").write_text("\n".join(lines))
    assert [row.score.reward for row in gymc.score_rows(here / "rows.jsonl", scorer="answer")] == [1, 0, 0, 0]
