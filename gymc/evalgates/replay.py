"""Work a run's figures out again from its ledger."""

from __future__ import annotations

import math
from collections.abc import Iterator
from statistics import fmean

from gymc.evalgates.gates import judge
from gymc.evalgates.ledger import read_ledger
from gymc.gyms.episodes import Occasion, play
from gymc.gyms.rulebook import RulebookGym
from gymc.store.run_folder import LEDGER, METRICS, UNTRAINED, RunFolder, gate_file
from gymc.types.episode import Episode, Reply


def replay(run: RunFolder) -> Iterator[str]:
    """Each way in which the stored rewards, metrics and gates differ from what the responses give."""
    gym, tasks = RulebookGym(), run.gym.tasks_by_id
    at_gates: dict[tuple[str | None, str], list[Episode]] = {}
    rewards: dict[int, list[float]] = {}
    for line, episode in enumerate(read_ledger(run.path / LEDGER), 1):
        task = tasks.get(episode.task_id)
        reply = Reply(text=episode.response, tokens=episode.tokens, truncated=episode.truncated)
        occasion = Occasion(episode.phase, episode.step, episode.split, episode.checkpoint)
        if task is None or play(gym, task, reply, occasion, episode.sample) != episode:
            yield f"{run.path / LEDGER}: line {line} is not what its response scores."
        elif episode.phase == "train":
            rewards.setdefault(episode.step, []).append(episode.reward)
        else:
            at_gates.setdefault((episode.checkpoint, episode.split), []).append(episode)

    for row in run.metrics():
        if row.reward is not None and not math.isclose(row.reward, fmean(rewards.get(row.step, [math.nan]))):
            yield f"{run.path / METRICS}: the reward of step {row.step} is not the ledger's."
    for gate in [*run.gates(), *run.gates("transfer")]:
        episodes = at_gates.get((gate.checkpoint, gate.split))
        untrained = None if gate.checkpoint == UNTRAINED else at_gates.get((UNTRAINED, gate.split))
        if not episodes or judge(tasks, episodes, untrained, gate.confidence) != gate:
            yield f"{run.path / gate_file(gate.checkpoint, gate.split)}: is not what the ledger gives."
