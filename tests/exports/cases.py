"""Responses of every quality, what `gymc score` gives them, and a way to have a program score them in an export."""

import json
import os
import random
import subprocess
from itertools import cycle, islice
from pathlib import Path

import pytest

from gymc.api.score import score_rows
from gymc.gyms.kinds import open_gym

ROOT = Path(__file__).parents[2]
DRIVERS = Path(__file__).with_name("drivers")
QUIET = {
    "DO_NOT_TRACK": "1",
    "GRADIO_ANALYTICS_ENABLED": "False",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "PRIME_RUNS_MODE": "disabled",
    "RAY_USAGE_STATS_ENABLED": "0",
    "TINKER_TELEMETRY": "0",
    "WANDB_MODE": "disabled",
}
CALL = '<tool_call>{"name": "calculator", "arguments": {"expression": "6*7"}}</tool_call>'


def cases_for(folder, scratch, count=100):
    """Rows for `gymc score`, each with its prompt and the score that it got there."""
    gym, rng, tasks = open_gym(folder), random.Random(0), folder.tasks("train")
    cases = []
    for number, task in enumerate(islice(cycle(rng.sample(tasks, len(tasks))), count)):
        right, other = [*gym.demonstration(task)], [*gym.demonstration(rng.choice(tasks))]
        scripts = [
            right,
            right,
            other,
            [f"<think>Hmm {{x}}.</think>\n{reply}" for reply in right],
            [CALL, *right] if gym.tools() else [reply[: len(reply) * 2 // 3] for reply in right],
            [*next(iter(gym.baselines(task, rng).values()), ["BOOM {0} <b>é</b>"])],
            [rng.choice(["", task.prompt[-1].content])],
        ]
        truncated = number % len(scripts) == 1
        cases.append({"task_id": task.task_id, "response": scripts[number % len(scripts)], "truncated": truncated})
    file = scratch / "responses.jsonl"
    file.write_text("".join(json.dumps(case) + "\n" for case in cases))
    for case, row in zip(cases, score_rows(file, folder), strict=True):
        score = row.score
        case["wanted"] = [score.reward, score.parts, score.why] if score else [None, {}, row.error]
    assert len({case["wanted"][0] for case in cases}) > 1
    return cases


def environment(python, folder, **more):
    """gymc can be imported only where the export says that it needs it."""
    needs_gymc = json.loads((folder / "export.json").read_bytes())["needs_gymc"]
    path = os.pathsep.join(map(str, [folder, *[ROOT] * needs_gymc]))
    programs = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
    # uv compiles no bytecode, and without any a framework takes several times as long to import.
    return os.environ | QUIET | {"PYTHONPATH": path, "PATH": programs, "PYTHONDONTWRITEBYTECODE": ""} | more


def run(command, folder, env):
    done = subprocess.run([*map(str, command)], cwd=folder, env=env, capture_output=True, text=True, timeout=900)
    if done.returncode:
        pytest.fail(done.stdout[-2000:] + done.stderr[-4000:], pytrace=False)
    return done.stdout


def driven(python, driver, folder, cases, *arguments, flags=(), **more):
    """What a program of `drivers/` makes of the cases, run in the export. It is not told their scores."""
    given, found = folder.parent / "cases.json", folder.parent / "found.json"
    given.write_text(json.dumps([{**case, "wanted": None} for case in cases]))
    run([python, *flags, DRIVERS / driver, given, found, *arguments], folder, environment(python, folder, **more))
    return json.loads(found.read_bytes())


def rewards(cases):
    return [case["wanted"][0] for case in cases]
