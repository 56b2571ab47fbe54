"""Judge a run's gates, or a stored evaluation, again from the episodes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from gymc.evalgates.alpha_spending import next_look
from gymc.evalgates.evaluation_folder import OPINIONS, RECORD, RESULT, deciding, find, read_finished
from gymc.evalgates.gates import Gatekeeper, History, history_of, rl_start
from gymc.evalgates.ledger import read_ledger
from gymc.evalgates.opinions import Opinion
from gymc.evalgates.sample import GATED, choose_tasks
from gymc.gyms.episodes import Occasion, play
from gymc.gyms.kinds import open_gym
from gymc.gyms.protocol import Gym
from gymc.store.files import changed_files, read_model, read_models
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import LEDGER, UNTRAINED, RunFolder, gate_file
from gymc.types.gate import GateResult


def gate_differences(run: RunFolder, at_gates: History, gym: Gym | None = None) -> Iterator[str]:
    """`at_gates` holds the ledger's gate episodes by checkpoint and split. `gym` is the run's, if it is open already.

    Besides the figures, this holds each gate to its tasks, its share of the error rate and its place in the run.
    """
    if run.manifest.format_version == 1:
        return
    folder, config, names = run.gym, run.config, [checkpoint.name for checkpoint in run.manifest.checkpoints]
    keeper = Gatekeeper(
        gym or open_gym(folder), folder.tasks_by_id, folder.rules(), config, rl_start(config.warmup_steps)
    )
    asked = {split: [task.task_id for task in choose_tasks(folder.tasks(split), config.gate_tasks)] for split in GATED}
    stored = {(gate.checkpoint, split): gate for split in GATED for gate in run.gates(split)}
    looks = [gate.look for gate in run.gates()]
    for place, name in enumerate(names):
        for split in GATED:
            file, gate, episodes = (
                run.path / gate_file(name, split),
                stored.get((name, split)),
                at_gates.get((name, split)),
            )
            if gate is None:
                due = split == "holdout" or (asked[split] and (name == UNTRAINED or looks[place].final))
                if due or episodes:
                    yield f"{file}: missing, though the run held this gate."
                    return
                continue
            least = next_look(looks[:place], 0 if gate.look.final else 1)
            ends = place == len(names) - 1 and run.manifest.status == "finished"
            if [episode.task_id for episode in episodes or ()] != asked[split]:
                yield f"{file}: the ledger does not hold one episode for each of this gate's tasks."
            elif (
                gate.look != looks[place]
                or gate.look.extension != least.extension
                or gate.look.interims < least.interims
                or (ends and not gate.look.final)
            ):
                yield f"{file}: takes more than its share of the run's error rate."
            elif field := first_difference(keeper.judge(at_gates, name, split, gate.look), gate):
                yield f"{file}: is not what the ledger gives, at {field}."


def evaluation_differences(path: Path) -> Iterator[str]:
    """Each way in which a folder that `gymc evaluate` wrote differs from what its responses give.

    Raises GymcError if the folder is unfinished or cannot be read, or if the ledger's chain is broken.
    """
    record, stored = read_finished(path)
    conditions, folder = record.conditions, GymFolder(path / "gym")
    listed: dict[str, str] = dict.fromkeys([LEDGER, RESULT, *[OPINIONS] * bool(record.judge)], "")
    listed |= record.files.items()
    listed |= {f"gym/{name}": value for name, value in folder.manifest.contents.items()}
    if changed := changed_files(path, listed):
        yield from (f"{path / name}: missing, or not the file that was hashed." for name in changed)
        return
    if folder.manifest.sha256 != conditions.gym_sha256:
        yield f"{folder.path}: is not the gym that was evaluated on."
        return

    gym, episodes = conditions.gym(folder), list(read_ledger(path / LEDGER))
    for line, episode in enumerate(episodes, 1):
        task = folder.tasks_by_id.get(episode.task_id)
        occasion = Occasion(episode.phase, episode.step, episode.split, episode.checkpoint)
        if episode.error is not None:
            if episode.reward is not None:
                yield f"{path / LEDGER}: line {line} has both an error and a reward."
        elif task is None or play(gym, task, episode.replies, occasion, episode.sample) != episode:
            yield f"{path / LEDGER}: line {line} is not what its response scores."
    history, chosen = history_of(episodes), conditions.chosen(folder)
    due: dict[str, list[tuple[str, int]]] = {
        split: [(t.task_id, n) for t in tasks for n in range(conditions.rollouts)] for split, tasks in chosen.items()
    }
    needed = [conditions.subject.checkpoint, *[UNTRAINED] * bool(conditions.subject.rl_from)]
    for name, split in [*history, *product(needed, chosen)]:
        if [(episode.task_id, episode.sample) for episode in history.get((name, split), ())] != due.get(split):
            yield f"{path / LEDGER}: does not hold each rollout of each {split} task once."
            return
    found = find(folder, conditions, history, read_models(Opinion, path / OPINIONS) if record.judge else ())
    if field := first_difference(found, stored):
        yield f"{path / RECORD}: is not what the ledger gives, at {field}."
    if field := first_difference(found.splits[deciding(conditions.splits)[0]], read_model(GateResult, path / RESULT)):
        yield f"{path / RESULT}: is not what the ledger gives, at {field}."


def first_difference(one: BaseModel, other: BaseModel) -> str | None:
    """The dotted name of the first field that differs."""

    def walk(left: Any, right: Any, path: str) -> Iterator[str]:
        if isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
            for name in left:
                yield from walk(left[name], right[name], f"{path}.{name}")
        elif isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
            for index, pair in enumerate(zip(left, right, strict=True)):
                yield from walk(*pair, f"{path}.{index}")
        elif left != right:
            yield path.removeprefix(".")

    return next(walk(one.model_dump(mode="json"), other.model_dump(mode="json"), ""), None)
