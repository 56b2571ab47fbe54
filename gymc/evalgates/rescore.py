"""Score a ledger again with the standard library alone. This is the program in a run's `scorer/` folder.

It takes the moves out of each transcript and gives them to the scorers. Unlike `gymc verify` it has no gym, so it does
not check what the gym and its tools said back.
"""

from __future__ import annotations

import hashlib
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from gymc.scorers.games import OF_REPLIES, settings_in
from gymc.scorers.reading import TaskRow
from gymc.scorers.registry import SCORERS
from gymc.toolcalls import read_calls

NEVER_WRITTEN = -0.1
MOST_CALLS = 8
SPLITS = ("train", "holdout", "transfer")

Json = Mapping[str, Any]
_TERM = re.compile(r"(?:([\d.e+-]+) )?([\w-]+)/(\d+)(?: \w+=\S+)*")


def reward_of(task: Json, row: Json) -> float | None:
    """The reward of a ledger row's replies, or None if the row names a scorer that is not in this copy."""
    terms = []
    for text in row["scorer"].split(" + "):
        term = _TERM.fullmatch(text)
        if term is None or term[2] not in SCORERS or SCORERS[term[2]].version != int(term[3]):
            return None
        terms.append((float(term[1] or 1), term[2]))
    settings = settings_in(row["scorer"])
    turns = row.get("transcript") or [{"role": "assistant", "content": row["response"], "truncated": row["truncated"]}]
    replies = [turn for turn in turns if turn["role"] == "assistant" and not turn["truncated"]]
    if settings.pop("harness", False):
        replies = [{"content": text} for reply in replies for text in _written(reply)]
        if not replies:
            return NEVER_WRITTEN
    moves = [reply["content"] for reply in replies if not (settings.get("calculator") and _calls(reply))]
    if task["family"] in OF_REPLIES:
        moves = moves[:1] if task["family"] == "countdown" else moves
        return OF_REPLIES[task["family"]](task["answer"] | settings, moves).reward
    if not moves:
        return 0.0
    earned = sum(weight * SCORERS[name].function(TaskRow.of(task), moves[0]).reward for weight, name in terms)
    return earned / sum(weight for weight, _ in terms)


def _calls(reply: Json) -> list[tuple[str, str]]:
    native = [(call["name"], call["arguments"]) for call in reply.get("tool_calls", ())]
    return native or [(call.name, call.arguments) for call in read_calls(reply["content"])]


def _written(reply: Json) -> Iterator[str]:
    """What a reply in the agent harness wrote to answer.txt."""
    for name, arguments in _calls(reply)[:MOST_CALLS]:
        try:
            given = json.loads(arguments, strict=False)
        except (ValueError, RecursionError):
            continue
        values = [*given.values()] if isinstance(given, dict) and [*given] == ["text"] else given
        is_one = isinstance(values, list) and len(values) == 1
        if name == "write_answer" and is_one and type(values[0]) in (str, int, float):
            yield str(values[0]).encode(errors="replace").decode()


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as lines:
        yield from map(json.loads, lines)


def rescore(folder: Path) -> int:
    """Prints what it finds. Returns 0 if every reward agrees, 1 if one does not, and 2 if it lacks a scorer."""
    files = [*(folder / f"gym/data/{split}.jsonl" for split in SPLITS), *sorted(folder.glob("gym/exams/*.jsonl"))]
    tasks = {task["task_id"]: task for file in files for task in _rows(file)}
    head, rewards, errors = "", dict[str, list[float]](), 0
    unknown: Counter[str] = Counter()
    for line, row in enumerate(_rows(folder / "ledger.jsonl"), 1):
        claimed = row.pop("hash")
        head = hashlib.sha256((head + json.dumps(row, sort_keys=True, separators=(",", ":"))).encode()).hexdigest()
        if head != claimed:
            print(f"ledger.jsonl: line {line} was changed, or a row before it was removed.")
            return 1
        if row.get("error") is not None:
            errors += 1
        elif (reward := reward_of(tasks[row["task_id"]], row)) is None:
            unknown[row["scorer"]] += 1
        elif math.isclose(reward, row["reward"], abs_tol=1e-5):  # A scorer's name gives its weights to six figures.
            rewards.setdefault(f"{row['checkpoint'] or 'RL'} on {row['split']}", []).append(reward)
        else:
            print(f"ledger.jsonl: line {line} has the reward {row['reward']!a}, but its response scores {reward}.")
            return 1
    for name, own in rewards.items():
        print(f"{name!a}: mean reward {math.fsum(own) / len(own):.4f} over {len(own)} episodes")
    print(
        f"{sum(map(len, rewards.values()))} rewards agree with the ledger. {errors} episodes are errors, and have none."
    )
    for scorer, count in unknown.items():
        print(f"{count} were not scored again, as this copy lacks {scorer!a}.")
    return 2 if unknown else 0


def main(arguments: Sequence[str], default: Path) -> int:
    folder = Path(arguments[0]) if arguments else default
    try:
        return rescore(folder)
    except (OSError, ValueError, KeyError) as error:
        print(f"{folder}: cannot be read as a run ({error!a}). Give the run's folder.", file=sys.stderr)
        return 2
