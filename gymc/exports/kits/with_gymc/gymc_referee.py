"""Plays the copy of the gym beside it, with the gymc that is installed."""

from __future__ import annotations

import threading
from functools import cache
from pathlib import Path
from typing import Any

try:
    from gymc.errors import InputError, ScorerError
    from gymc.gyms.episodes import Attempt
    from gymc.gyms.kinds import open_gym
    from gymc.gyms.protocol import Gym
    from gymc.store.gym_folder import GymFolder
    from gymc.store.user_code import find_code, is_pin, load_code
    from gymc.toolcalls import in_text_form
    from gymc.types.episode import Reply
    from gymc.types.score import Score
except ImportError as error:
    raise ImportError("This export needs gymc. Install the version that export.json names.") from error

__all__ = ["Referee", "ScorerError"]

HERE = Path(__file__).resolve().parent

_opening = threading.Lock()


@cache
def _opened(harness: bool, code: tuple[tuple[str, str], ...], installed: tuple[str, ...]) -> tuple[GymFolder, Gym]:
    for pin in filter(is_pin, installed):
        load_code(pin.rpartition("#")[0])
    for pin, copy in code:
        try:
            find_code(pin)  # Where the original is at hand, so are the files that it imports.
        except InputError:
            load_code(f"{HERE / copy}:{pin.rpartition('#')[0].rpartition(':')[2]}")
    folder = GymFolder(HERE / "gym")
    folder.require_intact()
    return folder, open_gym(folder, harness=harness)


class Referee:
    def __init__(self, task: dict[str, Any], export: dict[str, Any]) -> None:
        with _opening:
            folder, gym = _opened(export["harness"], tuple(export["code"].items()), tuple(export["installed"]))
            own = folder.tasks_by_id[task["task_id"]]
        if (found := gym.scorer(own)) != (wanted := export["scorers"][own.family]):
            raise RuntimeError(
                f"The gym was exported with the scorer {wanted}, and the one installed is {found}."
                f" Install gymc {export['gymc_version']}, or export the gym again."
            )
        self._attempt = Attempt(gym, own)

    def take(self, text: str, truncated: bool) -> Score | list[dict[str, str]]:
        """The score at the end, and until then what the gym and its tools say back."""
        attempt = self._attempt
        seen = len(attempt.state.messages) + 1
        attempt.take(Reply(text=text, truncated=truncated))
        if attempt.error is not None:
            raise ScorerError(attempt.error)
        if attempt.state.score is not None:
            return attempt.state.score
        return [message.model_dump() for message in in_text_form(attempt.state.messages[seen:], ())]
