"""Attack the reward of a gym that is already on disk."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from gymc.attacks.rescoring import Scorers, rescored
from gymc.attacks.reward_audit import reward_audit
from gymc.compiler.tasks.split_audit import Audit
from gymc.config.reward_settings import RewardSettings
from gymc.store.files import read_model
from gymc.store.gym_folder import GymFolder
from gymc.types.rewards import RewardAudit


def audit(
    gym: GymFolder | str | Path, scorer: Scorers | None = None, accept: str | Collection[str] = ()
) -> RewardAudit:
    """Attack a stored gym's reward, or with `scorer` another reward on its tasks. The gym is not changed.

    With neither option this is what the build stored in `audit.json`, worked out again but for `dropped` and
    `shortcuts`. What the build accepted holds for its own reward only. It has passed if `failures()` is empty.
    """
    folder = gym if isinstance(gym, GymFolder) else GymFolder(gym)
    folder.require_unchanged()
    config = folder.manifest.config
    accepted = (*(() if scorer else config.accept), *RewardSettings.model_validate({"accept": accept}).accept)
    found = reward_audit(
        rescored(folder, scorer), folder.tasks_by_id.values(), folder.rules(), seed=config.seed, accept=accepted
    )
    stored = read_model(Audit, folder.path / "audit.json").rewards
    kept = stored.model_dump(include={"dropped"} if scorer else {"dropped", "shortcuts"}) if stored else {}
    return found.model_copy(update=kept)
