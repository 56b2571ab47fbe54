"""Load a run's last checkpoint again, to play tasks with it or to merge it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from gymc.config import TrainConfig
from gymc.evalgates.playing import run_policy
from gymc.gyms.episodes import Occasion
from gymc.gyms.kinds import open_gym
from gymc.policies.local.hardware import find_hardware, memory_errors
from gymc.policies.local.local_policy import LocalPolicy
from gymc.policies.local.model import LocalModel
from gymc.progress import Progress
from gymc.store.base_models import find_model
from gymc.store.run_folder import RunFolder
from gymc.training.fitting import prompting_of
from gymc.types.episode import Episode
from gymc.types.task import Task


def _load(run: RunFolder, hint: str | None, device: str, dtype: str) -> LocalModel:
    record = run.manifest.model
    model = LocalModel.load(find_model(record, hint), find_hardware(device, dtype), record.revision)
    model.load_adapter(run.path / "checkpoints" / run.manifest.checkpoints[-1].name)
    return model


@memory_errors()
def validate(run: RunFolder, asked: TrainConfig, tasks: Sequence[Task], progress: Progress) -> list[Episode]:
    """Greedy episodes on train tasks that the run set aside, played as its gates are."""
    config, last = run.config, run.manifest.checkpoints[-1]
    model, gym = _load(run, asked.model, asked.device, run.manifest.dtype), open_gym(run.gym, harness=config.harness)
    prompting, occasion = prompting_of(run.gym, gym, config), Occasion("evaluation", last.step, "train", last.name)
    policy = LocalPolicy(model, config.max_new_tokens, config.batch_tokens, prompting=prompting)
    return run_policy(gym, policy, tasks, occasion, lambda done: progress.update("Validation", done, len(tasks)))


@memory_errors()
def save_merged(run: RunFolder, hint: str | None, dtype: str, folder: Path) -> None:
    _load(run, hint, "cpu", dtype).save_merged(folder)
