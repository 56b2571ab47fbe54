"""`gymc score`."""

from collections.abc import Iterator
from pathlib import Path

from gymc.attacks.rescoring import Scorers
from gymc.errors import InputError, ScorerError
from gymc.evaluation.response_rows import ScoredRow as ScoredRow
from gymc.evaluation.response_rows import by_gym, by_reference, scored_rows
from gymc.store.gym_folder import GymFolder
from gymc.types.score import Score


def score_rows(
    file: str | Path, gym: GymFolder | str | Path | None = None, scorer: Scorers | None = None
) -> Iterator[ScoredRow]:
    """Score each JSONL row, in order and one at a time. `-` is standard input.

    With a gym the rows are `{task_id, response}`, and `scorer` stands in for its reward. With `scorer` alone they are
    `{reference, response}`. A row whose scorer fails has an error, and the rest are still scored.
    """
    if gym is None and scorer is None:
        raise InputError(f"{file}: there is nothing to score it by. Give a gym or a scorer.")
    yield from scored_rows(file, by_reference(scorer or "") if gym is None else by_gym(gym, scorer))


def score_file(file: str | Path, gym: GymFolder | str | Path) -> Iterator[tuple[str, Score]]:
    """The task id and score of each JSONL row `{task_id, response}`, in order. Raises where a scorer fails."""
    for row in score_rows(file, gym):
        if row.score is None:
            raise ScorerError(f"{file}: task {row.task_id}: {row.error}")
        yield str(row.task_id), row.score
