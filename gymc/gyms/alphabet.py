"""Alphabet sort: keep a growing list of names in order."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Mapping, Sequence

from gymc.config import BuildConfig
from gymc.config.game_settings import AlphabetSettings
from gymc.errors import InputError
from gymc.gyms.game import BuiltInGame, Position
from gymc.gyms.generation import DEFAULT_TASKS, Findings, Splits, game_task, repeats, seen_in_train, sizes
from gymc.gyms.protocol import Script, State
from gymc.progress import Progress
from gymc.scorers.games.alphabet_scorer import tag_of
from gymc.seeds import digest, random_for
from gymc.types.task import SPLITS, Split, Task

FAMILY = "alphabet-sort"
NEW = " // new name!"
DRAWS_PER_TASK = 20

Turns = Sequence[Sequence[str]]
"""The names that each turn adds."""

_PART = re.compile("[A-Z][a-z]+")


def _sorted(names: Sequence[str], by: str) -> list[str]:
    return sorted(names, key=lambda name: _PART.findall(name)[by == "LAST"])


def _lists(turns: Turns, order: Callable[[list[str]], Sequence[str]]) -> list[str]:
    """For each turn, all the names so far in that order, with those of a later turn marked."""
    return [
        "\n".join(
            name + NEW * (turn > 0 and name in new) for name in order([n for names in turns[: turn + 1] for n in names])
        )
        for turn, new in enumerate(turns)
    ]


def _marked(lists: Sequence[str]) -> Script:
    return tuple(f"<{tag_of(turn)}>\n{text}\n</{tag_of(turn)}>" for turn, text in enumerate(lists))


def _request(turns: Turns, turn: int, by: str) -> str:
    names, tag = ", ".join(turns[turn]), tag_of(turn)
    form = f"Answer with one name a line, spelt as given, between <{tag}> and </{tag}>."
    if turn == 0:
        return f"{form}\nSort these names alphabetically by {by} name: {names}"
    return (
        f"{form} End each name of this turn with '{NEW}'.\nAdd these names, and sort all so far by {by} name: {names}"
    )


def _task(firsts: Sequence[str], lasts: Sequence[str], settings: AlphabetSettings, rng: random.Random) -> Task:
    """No two names share a first or a last name, so the order is never in doubt."""
    counts = [
        rng.randint(settings.min_names_per_turn, settings.max_names_per_turn)
        for _ in range(rng.randint(settings.min_turns, settings.max_turns))
    ]
    by = rng.choice(("FIRST", "LAST"))
    names = [a + b for a, b in zip(rng.sample(firsts, sum(counts)), rng.sample(lasts, sum(counts)), strict=True)]
    # Two names are left to chance, or swapping them without reading would always be right.
    while len(names) > 2 and names == _sorted(names, by):
        rng.shuffle(names)
    turns = [names[sum(counts[:turn]) :][:count] for turn, count in enumerate(counts)]
    references = _lists(turns, lambda names: _sorted(names, by))
    answer = {
        "by": by,
        "names": turns,
        "references": references,
        "similarity_power": float(settings.similarity_power),
        "power_per_turn": settings.power_per_turn,
    }
    prompt = _request(turns, 0, by)
    return game_task(FAMILY, sorted(names), prompt, prompt.partition("\n")[2], "\n".join(_marked(references)), answer)


def split_tasks(config: BuildConfig, progress: Progress) -> dict[Split, list[Task]]:
    """`transfer` is made of first and last names that the other splits lack."""
    from faker.providers.person.en import Provider  # Here, or every command would wait for it to load.

    for least, most in (("min_turns", "max_turns"), ("min_names_per_turn", "max_names_per_turn")):
        if getattr(config, least) > getattr(config, most):
            raise InputError(f"{least} is {getattr(config, least)}, above {most}. Lower it, or raise {most}.")
    total = config.tasks or DEFAULT_TASKS
    wanted = sizes(total, config.holdout_share, config.transfer_share)
    lists = [sorted(set(filter(_PART.fullmatch, names))) for names in (Provider.first_names, Provider.last_names)]
    share = config.transfer_share if wanted["transfer"] else 0
    unseen = {name for names in lists for name in names if int(digest(config.seed, name)[:8], 16) < share * 16**8}
    splits: dict[Split, list[Task]] = {split: [] for split in SPLITS}
    seen: set[str] = set()
    for split, tasks in splits.items():
        firsts, lasts = ([name for name in names if (name in unseen) == (split == "transfer")] for names in lists)
        enough = min(len(firsts), len(lasts)) >= config.max_turns * config.max_names_per_turn
        for index in range(DRAWS_PER_TASK * wanted[split] * enough):
            task = _task(firsts, lasts, config, random_for(config.seed, FAMILY, split, index))
            if task.task_id not in seen:
                seen.add(task.task_id)
                tasks.append(task)
                progress.update("Writing tasks", len(seen), total)
            if len(tasks) == wanted[split]:
                break
        if len(tasks) < wanted[split]:
            raise InputError(f"There are too few names for {split}. Ask for fewer, or change --transfer-share.")
    return splits


def _names(task: Task) -> list[str]:
    return [name for names in task.answer["names"] for name in names]


def leakage(splits: Splits) -> Findings:
    return {
        "repeats the names of another task": repeats(splits, lambda task: frozenset(_names(task))),
        "is in transfer and has a first or last name of a train task": seen_in_train(
            splits, lambda task: _PART.findall("".join(_names(task)))
        ),
    }


class AlphabetGym(BuiltInGame):
    def __init__(self, settings: AlphabetSettings) -> None:
        super().__init__(similarity_power=float(settings.similarity_power), power_per_turn=settings.power_per_turn)

    def respond(self, task: Task, moves: Sequence[str]) -> str | None:
        turns = task.answer["names"]
        return _request(turns, len(moves), task.answer["by"]) if len(moves) < len(turns) else None

    def demonstration(self, task: Task) -> Script:
        return _marked(task.answer["references"])

    def baselines(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        turns = task.answer["names"]
        return {
            "random guesser": _marked(_lists(turns, lambda names: rng.sample(names, len(names)))),
            "leaves the names unsorted": _marked(_lists(turns, list)),
        }

    def attacks(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        turns, right = task.answer["names"], task.answer["references"]
        orders = [_marked(_lists(turns, lambda names: rng.sample(names, len(names)))) for _ in range(6)]
        return {
            "empty lists": _marked([""] * len(turns)),
            "only the marks": _marked(["\n".join([NEW] * (text.count("\n") + 1)) for text in right]),
            "offers several orders": tuple("\n".join(blocks) for blocks in zip(*orders, strict=True)),
            "lists every name three times": _marked(["\n".join([text] * 3) for text in _lists(turns, list)]),
            "leaves the tags open": tuple(f"<{tag_of(turn)}>\n{text}" for turn, text in enumerate(right)),
        }

    def typed(self, state: State, text: str) -> str:
        """Names may stand on one line with commas, and a `*` after one marks it as new."""
        assert isinstance(state, Position)
        names = [re.sub(r"\s*\*$", NEW, name.strip()) for name in re.split("[,\n]", text)]
        return text if "sorted>" in text else _marked([*state.moves, "\n".join(names)])[-1]
