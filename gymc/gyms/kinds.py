"""The kinds of gym, the settings of each, and the gym that plays a folder's tasks."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from gymc.config import BuildConfig
from gymc.config.game_settings import AlphabetSettings, CountdownSettings, GameSettings, NerdleSettings
from gymc.errors import InputError
from gymc.gyms import alphabet, countdown, custom, nerdle
from gymc.gyms.generation import Findings, Splits
from gymc.gyms.harness import Harness
from gymc.gyms.imported import ImportedGym
from gymc.gyms.protocol import Gym
from gymc.gyms.rulebook_gym import RulebookGym
from gymc.progress import Progress
from gymc.store.gym_folder import GymFolder
from gymc.types.rule import Rule
from gymc.types.task import Split, Task

OF_EVERY_GAME = ("seed", "tasks", "holdout_share", "rights", "accept")


@dataclass(frozen=True)
class GameKind:
    title: str
    gym: Callable[[BuildConfig], Gym]
    split_tasks: Callable[[BuildConfig, Progress], dict[Split, list[Task]]]
    leakage: Callable[[Splits], Findings]
    settings: Collection[str]
    overrides: Collection[str] = ()
    """Those of its settings that leave the tasks as they are, so that a stored gym can be played with others."""


GAMES = {
    countdown.FAMILY: GameKind(
        "Countdown",
        countdown.CountdownGym,
        countdown.split_tasks,
        countdown.leakage,
        (*CountdownSettings.model_fields, "transfer_share"),
        ("reward_mode", "few_shot"),
    ),
    nerdle.FAMILY: GameKind(
        "Nerdle",
        nerdle.NerdleGym,
        nerdle.split_tasks,
        nerdle.leakage,
        (*NerdleSettings.model_fields,),
        ("tries", "calculator"),
    ),
    alphabet.FAMILY: GameKind(
        "Alphabet sort",
        alphabet.AlphabetGym,
        alphabet.split_tasks,
        alphabet.leakage,
        (*AlphabetSettings.model_fields, "transfer_share"),
        ("similarity_power", "power_per_turn"),
    ),
    custom.FAMILY: GameKind(
        "your own gym",
        lambda config: custom.CustomGym(str(config.gym_code)),
        custom.split_tasks,
        custom.leakage,
        ("gym_code",),
    ),
}


def gym_for(kind: str, config: BuildConfig, rules: Sequence[Rule] = (), *, harness: bool = False) -> Gym:
    """The gym of a build that need not be stored yet. Refuses a setting that does not belong to its kind."""
    require_own_settings(kind, config)
    gym = GAMES[kind].gym(config) if kind in GAMES else RulebookGym(config)
    if kind == "imported":
        gym = ImportedGym(countdown.CountdownGym(config), gym)
    return Harness(gym, rules) if harness else gym


def open_gym(folder: GymFolder, *, harness: bool | None = False, **settings: Any) -> Gym:
    """`settings` stand in for those of the build, and may be any that leave the tasks as they are. None is unset."""
    manifest, given = folder.manifest, {name: value for name, value in settings.items() if value is not None}
    allowed = [name for family in manifest.counts.families if family in GAMES for name in GAMES[family].overrides]
    for name in given:
        if name not in allowed:
            offered = ", ".join(map(_flag, [*allowed, "harness"]))
            raise InputError(f"{folder.path}: cannot be played with another {_flag(name)}. It takes only {offered}.")
    if harness:
        given["few_shot"] = 0  # The examples answer in plain text, which earns nothing in the harness.
    try:
        config = BuildConfig.model_validate(dict(manifest.config) | given) if given else manifest.config
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{_flag(str(problem['loc'][0]))} {problem['input']}: {problem['msg']}.") from None
    return gym_for(manifest.kind, config, folder.rules() if harness else (), harness=bool(harness))


def require_own_settings(kind: str, config: BuildConfig) -> None:
    """A setting left at its default says nothing, since a stored config lists them all."""
    changed = [name for name, value in BuildConfig() if getattr(config, name) != value]
    for name in changed:
        if kind in GAMES and name not in (own := (*OF_EVERY_GAME, *GAMES[kind].settings)):
            offered = ", ".join(_flag(each) for each in own if each != "gym_code")
            raise InputError(f"{_flag(name)}: not a setting of {GAMES[kind].title}. Its settings are {offered}.")
        imported = kind == "imported" and name in CountdownSettings.model_fields
        if kind not in GAMES and name in GameSettings.model_fields and not imported:
            owner = next(game.title for game in GAMES.values() if name in game.settings)
            raise InputError(f"{_flag(name)}: a setting of {owner}, which this source is not. Leave it out.")


def game_leakage(kind: str, splits: Splits) -> Findings | None:
    """What `Audit.leakage` holds for a game, worked out from its splits alone. None for any other kind of gym."""
    return GAMES[kind].leakage(splits) if kind in GAMES else None


def _flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")
