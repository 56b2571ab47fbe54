"""Read and score the JSONL rows of `gymc score`."""

import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from gymc.attacks.rescoring import Scorers, rescored, weights_of
from gymc.errors import InputError, ScorerError
from gymc.gyms.episodes import Occasion, play, score_script
from gymc.gyms.weighted_reward import Reward, pinned
from gymc.scorers.registry import cut_off
from gymc.store.gym_folder import GymFolder
from gymc.types.episode import Reply
from gymc.types.score import Score

STDIN = "-"
Row = Mapping[str, Any]
# As a spreadsheet or pandas may have written them.
_FLAGS = dict.fromkeys(("true", "yes", "1", "1.0"), True) | dict.fromkeys(("false", "no", "0", "", "nan"), False)


@dataclass(frozen=True)
class ScoredRow:
    task_id: str | int | None
    """As the row has it. None if it has none."""
    score: Score | None
    """None if, and only if, there is an `error`."""
    error: str | None = None
    """How the scorer failed."""


def scored_rows(file: str | Path, score: Callable[[Row], Score]) -> Iterator[ScoredRow]:
    name = "standard input" if str(file) == STDIN else file
    for number, line in _lines(file):
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise InputError(f"{name}: line {number} is not a JSON object. Write one object on each line.")
        try:
            result = ScoredRow(row.get("task_id"), score(row))
        except ScorerError as error:
            result = ScoredRow(row.get("task_id"), None, str(error))
        except ValueError as error:
            raise InputError(f"{name}: line {number}: {error}.") from None
        yield result


def by_gym(gym: GymFolder | str | Path, scorer: Scorers | None) -> Callable[[Row], Score]:
    folder = gym if isinstance(gym, GymFolder) else GymFolder(gym)
    folder.require_intact()
    played, tasks = rescored(folder, scorer), folder.tasks_by_id

    def score(row: Row) -> Score:
        if type(row.get("task_id")) not in (str, int):
            raise ValueError('needs "task_id". For rows of "reference" and "response", give --scorer and no --gym')
        if (task := tasks.get(str(row["task_id"]))) is None:
            raise ValueError(f"{folder.path} has no task {row['task_id']}. Check --gym")
        response = _response(row)
        script = [response] if isinstance(response, str) else response
        if not _is_truncated(row):
            return score_script(played, task, script)
        replies = [Reply(text=text, truncated=turn == len(script)) for turn, text in enumerate(script, 1)]
        episode = play(played, task, replies, Occasion("evaluation", 0, "train"))
        if episode.reward is None:
            raise ScorerError(episode.error)
        return Score(episode.reward, episode.parts, episode.why, episode.answer)

    return score


def by_reference(scorer: Scorers) -> Callable[[Row], Score]:
    of_reference = Reward(pinned(weights_of(scorer))).of_reference()

    def score(row: Row) -> Score:
        reference = row.get("reference", row.get("reference_response"))
        if reference is None:
            raise ValueError('needs "reference". For rows of "task_id" and "response", give --gym')
        if row.get("choices") and not isinstance(reference, dict):
            reference = {"text": reference, "choices": row["choices"]}
        return cut_off() if _is_truncated(row) else of_reference(reference, _response(row))

    return score


def _response(row: Row) -> str | list[str]:
    response = row.get("response")
    if type(response) in (int, float):  # What a spreadsheet or pandas makes of "400".
        return str(response)
    if isinstance(response, str) or (isinstance(response, list) and all(isinstance(turn, str) for turn in response)):
        return response
    raise ValueError('needs "response": a string, or a list of strings with one for each turn')


def _is_truncated(row: Row) -> bool:
    flag = str(row.get("truncated") or "").strip().lower()
    if flag not in _FLAGS:
        raise ValueError('"truncated" must be true or false')
    return _FLAGS[flag] or row.get("finish_reason") == "length"


def _lines(file: str | Path) -> Iterator[tuple[int, str]]:
    try:
        with nullcontext(sys.stdin.buffer) if str(file) == STDIN else Path(file).open("rb") as raw:
            buffered = raw if isinstance(raw, io.BufferedReader) else io.BufferedReader(cast("io.RawIOBase", raw))
            for number, line in enumerate(io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4))), 1):
                # Files that were joined with `cat` have a byte order mark wherever one began.
                if line := line.lstrip("\ufeff").strip():
                    yield number, line
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}. Give a JSONL file of responses.") from None
    except UnicodeError:
        raise InputError(f"{file}: not UTF-8 text. Save it as UTF-8.") from None
