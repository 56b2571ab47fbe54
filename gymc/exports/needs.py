"""What an exported gym requires: several turns or one, and any of the user's own code."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from pathlib import Path

from gymc.errors import InputError
from gymc.gyms import alphabet, nerdle
from gymc.gyms.custom import CustomGym
from gymc.gyms.game import BuiltInGame
from gymc.gyms.harness import Harness
from gymc.gyms.protocol import Gym
from gymc.gyms.weighted_reward import split_family
from gymc.scorers.registry import SCORERS
from gymc.scorers.user_scorers import DEFAULT, REGISTERED
from gymc.store.gym_folder import GymFolder
from gymc.store.user_code import find_code

ONE_REPLY = {
    nerdle.FAMILY: "--nerdle-form turn --no-calculator",
    alphabet.FAMILY: "--max-turns 1",
}
"""The flags that build a game whose every task takes one reply."""


@dataclass(frozen=True)
class Needs:
    episodes: bool
    """Some task takes several replies, or the model has tools."""
    files: dict[str, Path]
    """The user's Python files, by pin."""
    packages: tuple[str, ...]
    """The user's code that is installed, and so cannot be copied."""

    @property
    def gymc(self) -> bool:
        """Whether gymc must be installed. It plays multi-turn episodes, and a user's code may import it."""
        return bool(self.episodes or self.files or self.packages)


def needs_of(folder: GymFolder, gym: Gym) -> Needs:
    config = folder.manifest.config
    names = {split_family(entry)[0] for entry in config.scorer} - {DEFAULT, *SCORERS}
    for name in sorted(names & REGISTERED.keys()):
        raise InputError(
            f"{folder.path}: its scorer {name} was registered in this process, so no export could find it."
            " Build the gym with --scorer FILE.py:FUNCTION."
        )
    own = sorted([*names, config.gym_code] if config.gym_code else names)
    files = {name: file for name in own if (file := _file_of(name))}
    return Needs(_has_episodes(folder, gym), files, tuple(name for name in own if name not in files))


def _file_of(name: str) -> Path | None:
    """Where the code of a pin `FILE.py:NAME#HASH` was loaded from, when its gym was opened."""
    module = sys.modules.get(f"gymc_user_{name.rpartition('#')[2]}") if ".py:" in name else None
    return Path(module.__file__) if module and module.__file__ else None


def _has_episodes(folder: GymFolder, gym: Gym) -> bool:
    if isinstance(gym, Harness) or gym.tools():
        return True
    if isinstance(gym, CustomGym):
        # Its code decides by the reply whether to go on, so no trial reply can show that it never does.
        own = find_code(gym.pin)
        own = own() if isinstance(own, type) else own
        return hasattr(own, "respond") and getattr(own, "max_turns", None) != 1
    if isinstance(gym, BuiltInGame):
        return any(gym.respond(task, [""]) is not None for task in folder.tasks_by_id.values())
    return False


def weights_for(folder: GymFolder, family: str) -> dict[str, float]:
    """The scorers that make up a family's reward."""
    entries = [(*split_family(entry), weight) for entry, weight in folder.manifest.config.scorer.items()]
    for wanted in (family, None):
        if own := {name: weight for name, scope, weight in entries if scope == wanted and weight}:
            return own
    return {DEFAULT: 1.0}
