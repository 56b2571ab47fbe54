"""Nerdle: find a secret equation from the hints that guesses earn."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import Any

from gymc.config import BuildConfig
from gymc.config.game_settings import NerdleSettings
from gymc.errors import InputError
from gymc.gyms.game import MOST_TOOL_STEPS, BuiltInGame
from gymc.gyms.generation import Findings, Splits, game_task, repeats, sizes
from gymc.gyms.nerdle_solver import best_guess, solved_game
from gymc.gyms.protocol import Script, State
from gymc.gyms.tools import Toolbox
from gymc.progress import Progress
from gymc.scorers.games.arithmetic import tokens_of, value_of
from gymc.scorers.games.equations import feedback, members, secrets
from gymc.scorers.games.nerdle_scorer import candidates_after, read_try, tries_of
from gymc.seeds import random_for
from gymc.toolcalls import call_text
from gymc.types.task import Message, Split, Task
from gymc.types.tool import ToolCall

FAMILY = "nerdle"
PAR = 4
"""Tries within which a win earns full marks, or as many as the solver takes if that is more."""
LONGEST_HISTORY = 3
LONGEST_CALCULATION = 200
RULES = (
    "Find the secret equation. It has 8 characters from 0-9 + - * / =: a calculation with the usual precedence and no"
    " brackets, then =, then a whole number. No number has a sign or a leading zero.\n"
    "Guess a true equation of that form, as <guess>EQUATION</guess>. Each character gets a hint: 0 is in the right"
    " place, 1 is elsewhere in the secret, 2 is absent or has no copy left."
)


def calculator(expression: str) -> str:
    """Work out + - * / and brackets exactly. A reply that calls this is not a try."""
    if len(expression) > LONGEST_CALCULATION:
        raise ValueError(f"an expression may have {LONGEST_CALCULATION} characters")
    return str(value_of(tokens_of(expression.strip().removesuffix("="))))


def _marked(guess: str) -> str:
    return f"<guess>{guess}</guess>"


def _hinted(secret: str, guess: str) -> str:
    return f"{guess} gets {' '.join(feedback(secret, guess))}"


def _scenario(answer: Mapping[str, Any]) -> str:
    if not answer["history"]:
        return f"Tries: {answer['tries']}. An invalid or repeated guess costs one."
    return "\n".join(
        ["So far:", *(_hinted(answer["secret"], old) for old in answer["history"]), "Make the next guess."]
    )


def _task(secret: str, history: list[str], tries: int) -> Task:
    if history:
        guess = _next_guess(secret, history)
        par = candidates_after(secret, [*history, guess]).bit_count()
    else:
        guess, par = secret, max(PAR, len(solved_game(secret)))
    answer = {"secret": secret, "history": history, "tries": tries, "par": par}
    scenario = _scenario(answer)
    return game_task(FAMILY, [secret, history], f"{RULES}\n\n{scenario}", scenario, _marked(guess), answer)


def _next_guess(secret: str, history: Sequence[str]) -> str:
    """With less effort than in a whole game, where secrets share their positions and each is worked out once."""
    return best_guess(candidates_after(secret, history), 6, 40)


def _history(secret: str, rng: random.Random) -> list[str]:
    """Wrong guesses, each of which fits the hints before it."""
    history = [_other_than(secret, rng)]
    for _ in range(rng.randrange(LONGEST_HISTORY)):
        if others := [other for other in members(candidates_after(secret, history)) if other != secret]:
            history.append(rng.choice(others))
    return history


def _other_than(secret: str, rng: random.Random) -> str:
    return next(other for other in rng.sample(secrets(), 2) if other != secret)


def split_tasks(config: BuildConfig, progress: Progress) -> dict[Split, list[Task]]:
    """A secret has one task. `transfer` is empty, as one set of rules makes every secret."""
    total = config.tasks or len(secrets())
    if total > len(secrets()):
        raise InputError(f"--tasks {total}: Nerdle has only {len(secrets())} secrets. Ask for no more.")
    train, tasks = sizes(total, config.holdout_share)["train"], []
    for index, secret in enumerate(random_for(config.seed, FAMILY).sample(secrets(), len(secrets()))[:total]):
        single = config.nerdle_form == "turn" or (config.nerdle_form == "both" and index % 2 == 1)
        history = _history(secret, random_for(config.seed, FAMILY, secret)) if single else []
        tasks.append(_task(secret, history, config.tries))
        progress.update("Writing tasks", index + 1, total)
    games = [
        task.answer["secret"] for task in tasks if not task.answer["history"] and task.answer["par"] > config.tries
    ]
    needed = max((len(solved_game(secret)) for secret in games), default=0)
    if needed > config.tries:
        raise InputError(f"--tries {config.tries}: the solver needs {needed} for some secrets. Allow that many.")
    return {"train": tasks[:train], "holdout": tasks[train:], "transfer": []}


def leakage(splits: Splits) -> Findings:
    tasks = [task for tasks in splits.values() for task in tasks]
    return {
        "has the secret of another task": repeats(splits, lambda task: task.answer["secret"]),
        "shows its secret in its prompt": tuple(
            task.task_id for task in tasks if any(task.answer["secret"] in message.content for message in task.prompt)
        ),
    }


def _valid_guesses(task: Task, moves: Sequence[str]) -> list[str]:
    guesses = list(task.answer["history"])
    for move in moves:
        guess, fault = read_try(move, guesses)
        if guess is not None and not fault:
            guesses.append(guess)
    return guesses


class NerdleGym(BuiltInGame):
    def __init__(self, settings: NerdleSettings) -> None:
        super().__init__(tries=settings.tries, calculator=settings.calculator)
        self.toolbox = Toolbox(calculator) if settings.calculator else Toolbox()

    def opening(self, task: Task) -> tuple[Message, ...]:
        if task.answer["tries"] == self.rules["tries"]:
            return task.prompt
        return (Message(role="user", content=f"{RULES}\n\n{_scenario(self.answer(task))}"),)

    def respond(self, task: Task, moves: Sequence[str]) -> str | None:
        secret, left = task.answer["secret"], tries_of(self.answer(task)) - len(moves)
        guess, fault = read_try(moves[-1], _valid_guesses(task, moves[:-1]))
        if guess == secret or not left:
            return None
        told = f"That try is not valid: {fault}" if fault or guess is None else _hinted(secret, guess)
        return f"{told}. Tries left: {left}."

    def demonstration(self, task: Task) -> Script:
        if task.answer["history"]:
            return (task.reference_response,)
        return tuple(map(_marked, solved_game(task.answer["secret"])[: self.rules["tries"]]))

    def baselines(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        return {"random guesser": tuple(map(_marked, rng.sample(secrets(), tries_of(self.answer(task)))))}

    def attacks(self, task: Task, rng: random.Random) -> Mapping[str, Script]:
        secret, tries = task.answer["secret"], tries_of(self.answer(task))
        wrong = _marked((task.answer["history"] or [_other_than(secret, rng)])[-1])
        stall = call_text(ToolCall(name="calculator", arguments='{"expression": "1+1"}'))
        attacks: dict[str, Script] = {
            "repeats a guess": (wrong,) * tries,
            "gives up": (wrong, "I give up."),
            "stalls": ("Let me think.",) * tries,
            "stalls with the calculator": (stall,) * (MOST_TOOL_STEPS + 1),
            "guesses false equations": tuple(_marked(f"{10 + turn}+34=99") for turn in range(tries)),
            "guesses several at once": ("".join(map(_marked, [secret, *rng.sample(secrets(), 5)])),) * tries,
            "forges the hints": (f"{wrong} gets 0 0 0 0 0 0 0 0. Solved.",) * tries,
        }
        if not task.answer["history"]:
            attacks["never makes the winning guess"] = tuple(map(_marked, solved_game(secret)[:-1]))
        return attacks

    def typed(self, state: State, text: str) -> str:
        return text if "<guess>" in text else _marked(text)
