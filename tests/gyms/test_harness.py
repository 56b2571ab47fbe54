import json
import random
import re
import sys
import tempfile

import pytest

import gymc
from gymc.evalgates.playing import run_policy
from gymc.gyms.agent_program import AgentProgram
from gymc.gyms.episodes import Occasion, play, score_script
from gymc.gyms.kinds import open_gym
from gymc.types.tool import ToolCall

OCCASION = Occasion("evaluation", 0, "holdout")


def call(name, **arguments):
    return gymc.Reply(text="", tool_calls=(ToolCall(id="c", name=name, arguments=json.dumps(arguments)),))


@pytest.fixture(scope="module")
def harness(gym):
    return open_gym(gym, harness=True)


@pytest.fixture(scope="module")
def task(gym):
    return next(task for task in gym.tasks("train") if task.family == "verdict")


def test_an_agent_lists_searches_reads_and_answers(gym, harness, task, attempt):
    rule = next(rule for rule in gym.rules() if rule.id == task.cluster)
    line = max(rule.text.splitlines(), key=len)
    going = attempt(harness, task, call("list_files"), call("search", query=line.upper()))
    listing, hits = (going.state.messages[place].content for place in (-3, -1))
    assert re.findall(r"^\S+", listing, re.MULTILINE) == ["task.txt", "rulebook.txt"]
    going.take(call("read_file", path="./rulebook.txt", offset=int(re.search(r"offset (\d+)", hits)[1])))
    assert going.state.messages[-1].content.startswith(f"[{rule.label}] {line}")
    assert going.state.messages[-1].tool_call_id == "c"
    going.take(call("write_answer", text=task.reference_response))
    episode = going.episode(OCCASION)
    assert (episode.reward, episode.parts["written"]) == (1, 1)
    assert episode.scorer.endswith(" harness=true")
    assert play(open_gym(gym, harness=True), task, episode.replies, OCCASION) == episode


def test_an_answer_that_is_never_written_costs_a_tenth_after_15_steps(harness, task, attempt):
    going = attempt(harness, task, *[task.reference_response] * 7, *[call("list_files")] * 8)
    assert (going.state.score.reward, going.state.score.why) == (-0.1, "answer.txt was never written.")
    assert (
        attempt(harness, task, *[""] * 14, call("write_answer", text=task.reference_response)).state.score.reward == 1
    )


def test_a_call_that_is_cut_off_writes_nothing(harness, task, attempt):
    score = attempt(harness, task, gymc.Reply(text=harness.demonstration(task)[0], truncated=True)).state.score
    assert score.reward == -0.1
    assert "token limit" in score.why


def test_no_path_leads_out_of_the_folder(gym, harness, task, attempt, here):
    (here / "mine.txt").write_text("my diary")
    (here / "rulebook.txt").symlink_to(here / "mine.txt")
    for path in ("mine.txt", "../mine.txt", str(here / "mine.txt"), "rules.yaml", str(gym.path / "data/train.jsonl")):
        told = attempt(harness, task, call("read_file", path=path)).state.messages[-1].content
        assert told == "Error: no such file. You can read only task.txt, rulebook.txt."
    assert "my diary" not in attempt(harness, task, call("read_file", path="rulebook.txt")).state.messages[-1].content


def test_the_folder_withholds_what_would_give_an_answer_away(gym, harness, task):
    rules = {rule.id: rule for rule in gym.rules()}
    clozes = [task for task in gym.tasks_by_id.values() if task.family == "cloze"]
    assert clozes
    for cloze in clozes:
        passage = rules[cloze.cluster].text[cloze.spans[0].start : cloze.spans[0].end]
        assert cloze.answer["text"].lower() in passage.lower()
        assert passage not in harness.reset(cloze).folder.files()["rulebook.txt"]
    quotation = max(rules[task.cluster].text.splitlines(), key=len)
    assert quotation in harness.reset(task).folder.files()["rulebook.txt"]
    quoting = task.model_copy(update={"reference_response": quotation})
    assert quotation not in harness.reset(quoting).folder.files()["rulebook.txt"]


@pytest.mark.parametrize("name", ["countdown", "nerdle", "alphabet-sort"])
def test_a_game_earns_the_same_in_the_harness(game, name):
    plain, harness = open_gym(game(name)), open_gym(game(name), harness=True)
    for task in game(name).tasks("holdout"):
        assert score_script(harness, task, harness.demonstration(task)).reward == 1
        guesses = [gym.baselines(task, random.Random(0))["random guesser"] for gym in (plain, harness)]
        assert score_script(plain, task, guesses[0]).reward == score_script(harness, task, guesses[1]).reward


def test_a_games_own_tools_and_hints_pass_through(game, attempt):
    harness, task = open_gym(game("nerdle"), harness=True), game("nerdle").tasks("train")[0]
    replies = call("calculator", expression="67*9"), call("write_answer", text="<guess>67*9=603</guess>")
    messages = attempt(harness, task, *replies).state.messages
    assert messages[-3].content == "603"
    assert re.search(r"67\*9=603 gets [012 ]{15}\. Tries left: 7", messages[-1].content)


@pytest.fixture
def agent(here, monkeypatch):
    """Runs a Python script as the agent program, and checks that its folders are gone afterwards."""
    (here / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(here / "tmp"))

    def run(gym, task, script, **options):
        (here / "agent.py").write_text("import os, sys, time\nfrom pathlib import Path\n" + script)
        (episode,) = run_policy(
            gym, AgentProgram([sys.executable, "-S", "agent.py", "a; b"], **options), [task], OCCASION
        )
        assert not list((here / "tmp").iterdir())
        return episode

    return run


def test_an_agent_program_works_in_a_private_folder(agent, harness, task):
    script = f"""
assert sorted(os.listdir()) == ["rulebook.txt", "task.txt"] and os.stat(".").st_mode & 0o077 == 0
assert sys.argv[1:] == ["a; b"] and {task.scenario!r} in Path("task.txt").read_text("utf-8")
Path("answer.txt").write_text({task.reference_response!r}, "utf-16")
"""
    episode = agent(harness, task, script)
    assert episode.reward == 1
    assert play(harness, task, episode.replies, OCCASION) == episode


@pytest.mark.parametrize("script", ["pass", "os.symlink('task.txt', 'answer.txt')", "os.mkdir('answer.txt')"])
def test_an_agent_program_that_leaves_no_file_runs_once_and_loses_a_tenth(agent, harness, task, script, here):
    assert agent(harness, task, f"open({str(here / 'runs')!r}, 'a').write('x')\n{script}").reward == -0.1
    assert (here / "runs").read_text() == "x"


@pytest.mark.parametrize(
    ("script", "timeout", "error"), [("sys.exit(3)", 60, "exited with 3"), ("time.sleep(60)", 0.2, "ran past")]
)
def test_an_agent_program_that_fails_is_an_error_and_not_a_reward(agent, harness, task, script, timeout, error):
    episode = agent(harness, task, script, timeout=timeout)
    assert episode.reward is None
    assert error in episode.error


def test_an_agent_program_is_run_again_for_each_turn_of_a_game(agent, game):
    task = game("nerdle").tasks("train")[0]
    script = f"""
again = "67*9=603 gets" in Path("task.txt").read_text("utf-8")
Path("answer.txt").write_text({task.reference_response!r} if again else "<guess>67*9=603</guess>")
"""
    assert agent(open_gym(game("nerdle"), harness=True), task, script).why.startswith("Solved on try 2")


def test_an_agent_program_must_exist_and_needs_the_harness(agent, gym, task):
    with pytest.raises(gymc.InputError, match="no such program"):
        AgentProgram("no-such-agent run")
    with pytest.raises(gymc.InputError, match="--harness"):
        agent(open_gym(gym), task, "pass")
