"""One holdout task of a run, with the model's answer before and after training."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from gymc.evalgates.checks import APPLIED
from gymc.evalgates.ledger import read_ledger
from gymc.seeds import digest
from gymc.store.run_folder import LEDGER, RunFolder
from gymc.types.episode import Episode

LONGEST_TASK, LONGEST_ANSWER = 600, 160


def before_and_after(run: RunFolder) -> Iterator[str]:
    """The task is chosen without sight of any answer, so the model may have it wrong."""
    first, last = run.manifest.checkpoints[0].name, run.manifest.checkpoints[-1].name
    answers: dict[str, dict[str, Episode]] = {first: {}, last: {}}
    for episode in read_ledger(run.path / LEDGER):
        if episode.split == "holdout" and episode.checkpoint in answers and episode.error is None:
            answers[episode.checkpoint][episode.task_id] = episode
    tasks = [task for task in run.gym.tasks("holdout") if all(task.task_id in own for own in answers.values())]
    if first == last or not tasks:
        return
    task = min(tasks, key=lambda t: (bool(t.amended), not t.story, t.family not in APPLIED, digest(t.task_id)))
    yield ""
    yield from _field("Holdout task", task.scenario, LONGEST_TASK)
    yield from _field("Reference", task.reference_response, LONGEST_ANSWER)
    for label, checkpoint in (("Before", first), ("After", last)):
        episode = answers[checkpoint][task.task_id]
        yield from _field(label, episode.response, LONGEST_ANSWER, f" (reward {episode.reward:.2f})")


def _field(label: str, text: str, most: int, note: str = "") -> list[str]:
    words = " ".join(text.split()) or "(nothing)"
    words = words if len(words) <= most else f"{words[:most]}…"
    return textwrap.wrap(words + note, 100, initial_indent=f"{label:14}", subsequent_indent=" " * 14)
