"""Play that needs no model, for trying a gym and its gates."""

from __future__ import annotations

from collections.abc import Sequence

from gymc.errors import InputError
from gymc.evalgates.blind_baselines import echo_script, random_script
from gymc.gyms.episodes import MOST_TURNS, Occasion, play
from gymc.gyms.harness import Harness, handing_in
from gymc.gyms.protocol import Gym, Script
from gymc.seeds import random_for
from gymc.toolcalls import call_text
from gymc.types.episode import Episode, Reply
from gymc.types.task import Task

ALWAYS = "always:"


def play_baseline(
    gym: Gym, name: str, tasks: Sequence[Task], occasion: Occasion, rollouts: int, seed: int
) -> list[Episode]:
    """`name` is `reference`, `random`, `echo`, `always:TEXT` or one of the gym's own baselines."""

    plain = gym.inner if isinstance(gym, Harness) else gym

    def reply(text: str) -> Reply:
        return Reply(text=text if gym is plain else call_text(handing_in(text)))

    def script(task: Task, sample: int) -> Script:
        if name.startswith(ALWAYS):
            return [name.removeprefix(ALWAYS)] * MOST_TURNS
        if name == "reference":
            return plain.demonstration(task)
        rng = random_for(seed, "baseline", task.task_id, sample)
        if name in (own := plain.baselines(task, rng)):
            return own[name]
        if name == "echo":
            return echo_script(plain, task)
        if name == "random":
            if "random guesser" in own:
                return own["random guesser"]
            return random_script(plain, task, [other for other in tasks if other.family == task.family], rng)
        known = ", ".join(dict.fromkeys(["reference", "random", "echo", *own, f"{ALWAYS}TEXT"]))
        raise InputError(f"--baseline {name}: this gym has no such baseline. Choose from {known}.")

    return [
        play(gym, task, map(reply, script(task, sample)), occasion, sample)
        for task in tasks
        for sample in range(rollouts)
    ]
