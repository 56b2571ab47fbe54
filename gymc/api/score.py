"""`gymc score`."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from pathlib import Path

from gymc.decoding import encoding_of
from gymc.errors import InputError
from gymc.scorers.registry import score
from gymc.store.gym_folder import GymFolder
from gymc.types.score import Score


def score_file(file: str | Path, gym: GymFolder | str | Path) -> Iterator[tuple[str, Score]]:
    """The task id and score of each JSONL row `{task_id, response}`, in order and one at a time."""
    gym = gym if isinstance(gym, GymFolder) else GymFolder(gym)
    gym.require_intact()
    for number, line in _lines(Path(file)):
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            raise InputError(f"{file}: line {number} is not JSON. Write one object on each line.") from None
        if not isinstance(row, dict) or not all(isinstance(row.get(key), str) for key in ("task_id", "response")):
            raise InputError(f'{file}: line {number} needs "task_id" and "response", both as strings.')
        if row["task_id"] not in gym.tasks_by_id:
            raise InputError(f"{file}: line {number}: {gym.path} has no task {row['task_id']}. Check --gym.")
        yield row["task_id"], score(gym.tasks_by_id[row["task_id"]], row["response"])


def _lines(file: Path) -> Iterator[tuple[int, str]]:
    try:
        with file.open("rb") as raw:
            for number, line in enumerate(io.TextIOWrapper(raw, encoding_of(raw.peek(2))), 1):
                if line.strip():
                    yield number, line
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}. Give a JSONL file of responses.") from None
    except UnicodeError:
        raise InputError(f"{file}: not UTF-8 text. Save it as UTF-8.") from None
