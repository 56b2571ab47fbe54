"""Each game, and the harness, through a real server and a step of training."""

from pathlib import Path

import pytest

import gymc
from gymc.gyms.kinds import open_gym
from tests.folders import rows
from tests.serving import proxy, server_url, tool_call

EXAMPLES = Path(__file__).parents[2] / "examples"
SETTINGS = {
    "countdown": {"reward_mode": "tinyzero"},
    "nerdle": {"tries": 6},
    "alphabet-sort": {"min_turns": 2, "max_turns": 2, "max_names_per_turn": 2},
}

pytestmark = pytest.mark.usefixtures("here")


@pytest.fixture(params=[*SETTINGS, "harness"])
def folder(request, game, gym):
    return gym if request.param == "harness" else game(request.param, **SETTINGS[request.param])


@pytest.fixture
def harness(folder):
    return folder.manifest.kind == "rulebook"


def test_a_real_server_takes_the_whole_conversation(folder, harness):
    """The tiny model cannot play, so its first turn is played for it, and it gets the history that this leaves."""
    kind = folder.manifest.kind
    first = {
        "nerdle": tool_call("calculator", {"expression": "67*9"}),
        "rulebook": tool_call("search", {"query": "lifejacket"}),
        "alphabet-sort": "<alphabetical_sorted>\nAdaRoe\n</alphabetical_sorted>",
    }.get(kind)

    def opening(request):
        return None if any(message["role"] == "assistant" for message in request["messages"]) else first

    with proxy(server_url(), replace=opening) as server:
        done = gymc.evaluate(folder, endpoint=server.url, harness=harness, tasks=2, max_new_tokens=4)
    assert len(server.requests) >= (4 if first else 2)
    assert any("tools" in request for request in server.requests) == (kind in ("nerdle", "rulebook"))
    for episode in done.episodes:
        assert (episode.error, episode.truncated, episode.parts["correct"]) == (None, True, 0)
        assert "token limit" in episode.why
        assert len(episode.replies) == (2 if first else 1)


def test_native_calls_through_an_endpoint_win_in_the_harness(game):
    folder = game("countdown")
    answers = {task.prompt[-1].content: task.reference_response for task in folder.tasks("holdout")}

    def agent(request):
        last = request["messages"][-1]
        if last["role"] == "user":
            return tool_call("read_file", '{"path": ')
        if last["content"].startswith("Error"):
            return tool_call("read_file", {"path": "task.txt"})
        return tool_call("write_answer", {"text": answers[last["content"].strip()]})

    with proxy(replace=agent) as server:
        done = gymc.evaluate(folder, endpoint=server.url, harness=True)
    assert {(episode.reward, len(episode.replies)) for episode in done.episodes} == {(1, 3)}


def test_a_step_of_training_leaves_a_run_that_verifies(folder, harness, tiny_model):
    small = {"warmup_steps": 1, "warmup_tasks": 2, "steps": 1, "groups": 2, "samples": 2, "gate_tasks": 2}
    config = gymc.TrainConfig(model=str(tiny_model), device="cpu", harness=harness, max_new_tokens=8, **small)
    run = gymc.train(folder, "run", config)
    gym, trained = (
        open_gym(folder, harness=harness),
        [r for r in rows(run.path / "ledger.jsonl") if r["phase"] == "train"],
    )
    assert len(trained) >= 4
    assert all(row["scorer"] == gym.scorer(folder.tasks_by_id[row["task_id"]]) for row in trained)
    assert gymc.verify(run) is None


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.toml")), ids=lambda file: file.stem)
def test_each_example_config_loads_and_builds(file):
    source = next((name for name in SETTINGS if file.stem.startswith(name)), EXAMPLES / "boat-club.md")
    build = gymc.load_config(file).build
    config = build.model_copy(
        update={"tasks": 60, "authored": build.authored and str(EXAMPLES.parent / build.authored)}
    )
    gym, settings = gymc.build(source, "gym", config), build.model_fields_set - {"authored"}
    assert gym.manifest.config.model_dump(include=settings) == build.model_dump(include=settings)
    assert any(task.story for task in gym.tasks("train")) == bool(build.authored)
