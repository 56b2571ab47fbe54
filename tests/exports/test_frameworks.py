"""Each export in its real framework. Opt-in:

scripts/export-environments FOLDER && GYMC_EXPORT_ENVIRONMENTS=FOLDER pytest tests/exports/test_frameworks.py
"""

import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from gymc.gyms.episodes import score_script
from gymc.gyms.kinds import open_gym
from tests.exports.cases import CALL, cases_for, driven, environment, rewards, run

ENVIRONMENTS = os.environ.get("GYMC_EXPORT_ENVIRONMENTS")
pytestmark = pytest.mark.skipif(not ENVIRONMENTS, reason="GYMC_EXPORT_ENVIRONMENTS names no folder of environments")
MODEL = "Qwen/Qwen3-4B-Instruct-2507"


def python_of(framework):
    return Path(ENVIRONMENTS).absolute() / framework / "bin/python"


def run_readme(framework, folder, more="", changes=()):
    """The README's own command, after its lines that install."""
    command = re.search("```sh\n(?:pip [^\n]*\n)+(.*?)\n```", (folder / "README.md").read_text(), re.DOTALL)[1]
    for old, new in changes:
        command = command.replace(old, str(new))
    return run(["sh", "-c", f"{command} {more}"], folder, environment(python_of(framework), folder))


@pytest.mark.parametrize(
    ("to", "name"),
    [
        ("trl", "document"),
        ("verl", "document"),
        ("verl", "countdown"),
        ("verifiers", "document"),
        ("verifiers", "nerdle"),
        ("verifiers", "own scorer"),
        ("inspect", "document"),
        ("inspect", "countdown"),
        ("inspect", "alphabet"),
        ("inspect", "own scorer"),
        ("tinker", "document"),
        ("tinker", "nerdle"),
    ],
)
def test_the_framework_gives_100_responses_the_rewards_of_gymc_score(to, name, built, exported, tmp_path, request):
    model = [request.getfixturevalue("tiny_model")] if to in ("trl", "verl", "tinker") else []
    cases = cases_for(built(name), tmp_path)
    found = driven(python_of(to), f"in_{to}.py", exported(name, to), cases, *model)
    assert found == pytest.approx(rewards(cases), abs=1e-6 if to == "trl" else 0)  # TRL holds them as float32.


@pytest.mark.parametrize("name", ["nerdle", "own scorer"])
def test_an_openenv_client_plays_100_episodes(name, built, exported, tmp_path):
    cases = cases_for(built(name), tmp_path)
    found = driven(python_of("openenv"), "in_openenv.py", exported(name, "openenv"), cases)
    assert [each["reward"] for each in found] == rewards(cases)
    if name == "nerdle":
        game = next(each for each, case in zip(found, cases, strict=True) if case["response"][0] == CALL)
        assert game["told"][0] == "<tool_response>42</tool_response>" and "Tries left: 7" in game["told"][1]
        assert game["reward"] == 1


def test_trl_trains_a_step(exported, tiny_model):
    folder = exported("countdown", "trl")
    more = "--use_cpu --bf16 false --max_steps 1 --max_completion_length 8 --logging_steps 1 --num_generations 2"
    run_readme("trl", folder, f"{more} --per_device_train_batch_size 2", [(MODEL, tiny_model)])
    state = json.loads((folder / "run/checkpoint-1/trainer_state.json").read_bytes())
    # A random model gives no answer, which costs 0.1 in the cookbook's mode.
    assert state["log_history"][0]["rewards/gym_reward/mean"] == pytest.approx(-0.1)
    assert (folder / "run/adapter_model.safetensors").is_file()


def test_tinkers_command_sends_nothing(exported, tiny_model):
    printed = run_readme(
        "tinker", exported("nerdle", "tinker"), "--renderer role_colon", [("Qwen/Qwen3.5-4B", tiny_model)]
    )
    assert "secret equation" in printed and "Nothing was sent" in printed


@pytest.fixture
def player(built):
    """A model on loopback that plays the first holdout game of Nerdle, and the reward that gymc gives its play."""
    gym, task = open_gym(built("nerdle")), built("nerdle").tasks("holdout")[0]
    script, seen = [CALL, "<guess>10+10=20</guess>", f"<guess>{task.answer['secret']}</guess>"], []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            seen.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            message = {"role": "assistant", "content": script[len(seen) - 1]}
            reply = {"id": "1", "created": 0, "model": MODEL}
            reply["usage"] = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
            if streamed := seen[-1].get("stream"):
                choice, kind = {"delta": message}, "chat.completion.chunk"
            else:
                choice, kind = {"message": message}, "chat.completion"
            body = json.dumps(reply | {"object": kind, "choices": [choice | {"index": 0, "finish_reason": "stop"}]})
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
            self.end_headers()
            self.wfile.write((f"data: {body}\n\ndata: [DONE]\n\n" if streamed else body).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield (":8000", f":{server.server_port}"), score_script(gym, task, script).reward
        server.shutdown()
    assert [message["role"] for message in seen[-1]["messages"]] == ["system", *["user", "assistant"] * 2, "user"]
    assert seen[-1]["messages"][3]["content"] == "<tool_response>42</tool_response>"


def test_inspect_plays_a_game_against_a_local_model(exported, player):
    folder, (port, reward) = exported("nerdle", "inspect"), player
    run_readme("inspect", folder, "--limit 1 --log-format json --display none", [port])
    log = json.loads(next(folder.glob("logs/*.json")).read_bytes())
    assert log["status"] == "success", log["error"]
    assert log["results"]["scores"][0]["metrics"]["mean"]["value"] == reward > 0.5


def test_vf_eval_plays_a_game_against_a_local_model(exported, player):
    folder, (port, reward) = exported("nerdle", "verifiers"), player
    run_readme("verifiers", folder, "-n 1 --no-rich", [port, ("PYTHONPATH=. ", "")])
    (episode,) = map(json.loads, next(folder.rglob("traces.jsonl")).read_text().splitlines())
    (trace,) = episode["traces"]
    assert trace["errors"] == []
    assert trace["rewards"]["gym_reward"]["score"] == reward > 0.5
