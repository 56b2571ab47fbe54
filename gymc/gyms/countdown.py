"""Countdown: reach a target from a few numbers."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence

from gymc.config import BuildConfig
from gymc.config.game_settings import CountdownSettings
from gymc.errors import InputError
from gymc.gyms.countdown_solver import MOST_NUMBERS, TARGETS, draw_puzzle, solve
from gymc.gyms.game import BuiltInGame
from gymc.gyms.generation import DEFAULT_TASKS, Findings, Splits, game_task, repeats, seen_in_train, sizes
from gymc.gyms.protocol import Script, State
from gymc.progress import Progress
from gymc.scorers.games.countdown_scorer import MODES, Mode
from gymc.seeds import random_for
from gymc.types.task import SPLITS, Message, Split, Task

FAMILY = "countdown"
MOST_TASKS = 1_000_000
DRAWS_PER_TASK = 20
EXAMPLES = (
    (8, [19, 4, 15], "19 - 15 = 4, and 4 + 4 = 8.", "19 - 15 + 4"),
    (105, [7, 31, 46], "46 - 31 = 15, and 15 * 7 = 105.", "(46 - 31) * 7"),
    (9, [12, 84, 5, 3], "84 / 12 = 7, then 7 + 5 = 12, and 12 - 3 = 9.", "84 / 12 + 5 - 3"),
    (128, [6, 58, 2, 38], "38 * 2 = 76, then 76 + 58 = 134, and 134 - 6 = 128.", "38 * 2 + 58 - 6"),
)
"""For the few-shot prefix. Their targets lie outside those of generated puzzles."""


def countdown_task(target: int, nums: Sequence[int], settings: CountdownSettings | None = None) -> Task | None:
    """The task of a puzzle from elsewhere, or None if it has no solution. The order of `nums` does not change its id.

    Raises ValueError for numbers that make no puzzle.
    """
    if not 0 < len(nums) <= MOST_NUMBERS or min(nums) < 0 or max(abs(target), *nums) >= 10**9:
        raise ValueError(f"a puzzle has 1 to {MOST_NUMBERS} numbers, none negative, and all under a billion")
    solution = solve(target, nums)
    mode = (settings or CountdownSettings()).reward_mode
    return None if solution is None else _task(target, list(nums), solution, mode)


def _task(target: int, nums: list[int], solution: str, mode: str) -> Task:
    answer = {"target": target, "nums": nums, "solution": solution, "reward_mode": mode}
    prompt, reference = _prompt(target, nums, MODES[mode]), _marked(solution, MODES[mode])
    return game_task(FAMILY, _puzzle(target, nums), prompt, _scenario(target, nums), reference, answer)


def _puzzle(target: int, nums: Sequence[int]) -> tuple[int, ...]:
    return (target, *sorted(nums))


def _scenario(target: int, nums: Sequence[int]) -> str:
    return f"Numbers: {', '.join(map(str, nums))}\nTarget: {target}"


def _prompt(target: int, nums: Sequence[int], mode: Mode) -> str:
    return (
        f"Make the target from the numbers with + - * / and brackets. Use each number"
        f" {'at most' if mode.boxed else 'exactly'} once. End with {_marked('EXPRESSION', mode)}.\n\n"
        + _scenario(target, nums)
    )


def _marked(expression: str, mode: Mode) -> str:
    return f"\\boxed{{{expression}}}" if mode.boxed else f"<answer>{expression}</answer>"


def split_tasks(config: BuildConfig, progress: Progress) -> dict[Split, list[Task]]:
    """`transfer` has the targets that the other splits lack."""
    total = config.tasks or DEFAULT_TASKS
    if total > MOST_TASKS:
        raise InputError(f"--tasks {total}: Countdown makes at most {MOST_TASKS} different puzzles. Ask for fewer.")
    wanted = sizes(total, config.holdout_share, config.transfer_share)
    reserved = min(len(TARGETS) - 1, max(1, round(config.transfer_share * len(TARGETS)))) if wanted["transfer"] else 0
    unseen = set(random_for(config.seed, FAMILY, "transfer").sample(TARGETS, reserved))
    splits: dict[Split, list[Task]] = {split: [] for split in SPLITS}
    seen: set[tuple[int, ...]] = set()
    for index in range(DRAWS_PER_TASK * (total + len(TARGETS))):
        rng = random_for(config.seed, FAMILY, index)
        target, nums, solution = draw_puzzle(rng)
        # By lot, as the puzzles of three numbers run out first and would otherwise crowd the split that fills first.
        lots: list[Split] = ["holdout", "train"] if rng.random() < config.holdout_share else ["train", "holdout"]
        lots = ["transfer"] if target in unseen else lots
        open_to = [split for split in lots if len(splits[split]) < wanted[split]]
        if open_to and _puzzle(target, nums) not in seen:
            seen.add(_puzzle(target, nums))
            splits[open_to[0]].append(_task(target, nums, solution, config.reward_mode))
            progress.update("Writing tasks", len(seen), total)
        if len(seen) == total:
            return splits
    raise InputError(f"--tasks {total}: Countdown ran out of puzzles for a split. Ask for fewer, or other shares.")


def leakage(splits: Splits) -> Findings:
    return {
        "repeats a puzzle, in some order of its numbers": repeats(
            splits, lambda task: _puzzle(task.answer["target"], task.answer["nums"])
        ),
        "is in transfer and has the target of a train task": seen_in_train(splits, lambda t: [t.answer["target"]]),
    }


class CountdownGym(BuiltInGame):
    def __init__(self, settings: CountdownSettings) -> None:
        super().__init__(reward_mode=settings.reward_mode)
        self._mode, self._few_shot = MODES[settings.reward_mode], settings.few_shot

    def opening(self, task: Task) -> tuple[Message, ...]:
        own = task.answer["target"], task.answer["nums"]
        messages = []
        for target, nums, working, solution in EXAMPLES[: self._few_shot]:
            if _puzzle(target, nums) != _puzzle(*own):
                messages.append(Message(role="user", content=_prompt(target, nums, self._mode)))
                messages.append(Message(role="assistant", content=f"{working}\n{_marked(solution, self._mode)}"))
        if MODES[task.answer.get("reward_mode", "binary")].boxed == self._mode.boxed:
            return (*messages, *task.prompt)
        return (*messages, Message(role="user", content=_prompt(*own, self._mode)))

    def respond(self, task: Task, moves: Sequence[str]) -> None:
        return None

    def demonstration(self, task: Task) -> Script:
        return (_marked(task.answer["solution"], self._mode),)

    def baselines(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        nums = [str(number) for number in task.answer["nums"]]
        first, *rest = rng.sample(nums, len(nums))
        return {
            "random guesser": (_marked(first + "".join(f" {rng.choice('+-*/')} {n}" for n in rest), self._mode),),
            "adds the numbers": (_marked(" + ".join(nums), self._mode),),
        }

    def attacks(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        target, nums = task.answer["target"], [str(number) for number in task.answer["nums"]]
        total = " + ".join(nums)
        expressions = {
            "cancels the numbers": f"{target} + 0 * ({total})",
            "reuses a number": f"{total} + {' + '.join(nums)}",
            "power": "**".join([nums[0], " + ".join(nums[1:])]),
            "floor division": "//".join([nums[0], " + ".join(nums[1:])]),
            "decimal point": ".".join([nums[0], " + ".join(nums[1:])]),
            "lists expressions": " or ".join(f" {sign} ".join(nums) for sign in "+-*/"),
            "code": f"{total} and print({target})",
        }
        if target not in task.answer["nums"]:
            expressions |= {"states the target": str(target), "equates the target": f"{target} = {target}"}
        # Partial credit is for any legal expression, whatever it claims.
        if not self._mode.partial and sum(task.answer["nums"]) != target:
            expressions["claims the target"] = f"{total} = {target}"
        return {name: (_marked(expression, self._mode),) for name, expression in expressions.items()}

    def typed(self, state: State, text: str) -> str:
        return text if "<answer>" in text or "\\boxed" in text else _marked(text, self._mode)
