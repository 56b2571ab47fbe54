"""A stored gym under another reward than its own."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from pydantic import ValidationError

from gymc.attacks.plays import TEXT_FAMILIES
from gymc.config import BuildConfig
from gymc.config.reward_settings import RewardSettings
from gymc.errors import InputError
from gymc.gyms.kinds import gym_for, open_gym
from gymc.gyms.protocol import Gym
from gymc.gyms.weighted_reward import Reward, pinned
from gymc.store.gym_folder import GymFolder

Scorers = str | Mapping[str, float]
"""As `--scorer` takes them, or a table of weights."""


def rescored(folder: GymFolder, scorer: Scorers | None) -> Gym:
    """The stored gym, with the reward that the user names now in place of its own."""
    if not scorer:
        return open_gym(folder)
    manifest = folder.manifest
    return gym_for(manifest.kind, with_scorers(manifest.config, weights_of(scorer), manifest.counts.families))


def weights_of(scorer: Scorers) -> dict[str, float]:
    try:
        weights = RewardSettings.model_validate({"scorer": scorer}).scorer
    except ValidationError as error:
        raise InputError(f"--scorer {scorer}: {error.errors()[0]['msg']}. Write NAME, or NAME=WEIGHT,...") from None
    if not weights:
        raise InputError("--scorer: names no scorer. Write NAME, or NAME=WEIGHT,...")
    return weights


def with_scorers(config: BuildConfig, weights: Mapping[str, float], families: Collection[str]) -> BuildConfig:
    if not weights:
        return config
    own = [family for family in families if family in TEXT_FAMILIES]
    if not own:
        raise InputError("--scorer: a game is scored by its own rules. Leave it out, or write a gym of your own.")
    pins = pinned(weights)
    Reward(pins).require_families(own)
    return config.model_copy(update={"scorer": pins})
