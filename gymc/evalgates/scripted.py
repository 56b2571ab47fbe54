"""Play that needs no model, for trying a gym and its gates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from gymc.errors import InputError
from gymc.evalgates.blind_baselines import echo_script, random_script, right_key
from gymc.evalgates.shortcuts.answering import Shortcuts
from gymc.evalgates.shortcuts.shortcut_rewards import script_for
from gymc.gyms.episodes import MOST_TURNS, Occasion, play
from gymc.gyms.harness import Harness, handing_in
from gymc.gyms.protocol import Gym, Script
from gymc.seeds import random_for
from gymc.toolcalls import call_text
from gymc.types.episode import Episode, Reply
from gymc.types.task import Task

ALWAYS = "always:"
_SHORTCUTS = {"shortcuts": Shortcuts.NAMES} | {name.replace(" ", "-"): (name,) for name in Shortcuts.NAMES}
"""`shortcuts` gives the answer of the first that has one."""


def play_baseline(
    gym: Gym, name: str, tasks: Sequence[Task], occasion: Occasion, rollouts: int, seed: int, shortcuts: Shortcuts
) -> list[Episode]:
    """`name` is `reference`, `random`, `echo`, `always:TEXT`, a shortcut or one of the gym's own baselines."""
    plain = gym.inner if isinstance(gym, Harness) else gym
    families: dict[str, list[Task]] = {}
    for task in tasks:
        families.setdefault(task.family, []).append(task)
    commonest = {family: Counter(map(right_key, own)).most_common(1)[0][0] for family, own in families.items()}
    usual = {task.family: task for task in tasks if right_key(task) == commonest[task.family]}
    wanted = _SHORTCUTS.get(name.replace(" ", "-"))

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
        if name in ("commonest", "commonest-answer"):
            return plain.demonstration(task if right_key(task) == commonest[task.family] else usual[task.family])
        if wanted and "text" in task.answer:
            answers = shortcuts.answers(task)
            return script_for(plain, task, next((answers[each] for each in wanted if each in answers), ""))
        if name == "echo":
            return echo_script(plain, task)
        if name == "random":
            if "random guesser" in own:
                return own["random guesser"]
            return random_script(plain, task, families[task.family], rng)
        cheap = _SHORTCUTS if "text" in task.answer else ()
        known = ", ".join(dict.fromkeys(["reference", "random", "echo", "commonest", *cheap, *own, f"{ALWAYS}TEXT"]))
        raise InputError(f"--baseline {name}: this gym has no such baseline. Choose from {known}.")

    return [
        play(gym, task, map(reply, script(task, sample)), occasion, sample)
        for task in tasks
        for sample in range(rollouts)
    ]
