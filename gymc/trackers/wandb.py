"""Weights & Biases."""

from __future__ import annotations

import os
from collections.abc import Mapping

from gymc.store.run_folder import RunFolder
from gymc.trackers.dashboard import SECTIONS, Dashboard, Row
from gymc.types.gate import EXAM


class WandbTracker(Dashboard):
    """Logs to a W&B project: this one, or `WANDB_PROJECT`, or `gymc`. W&B's other variables hold too.

    It sends the recipe, the figures and the tables, and not the code, the console or the machine's details.
    """

    def __init__(self, project: str | None = None) -> None:
        self._project = project

    def open(self, run: RunFolder) -> None:
        os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
        import wandb

        name, gym = run.path.resolve().name, run.manifest.gym_sha256
        self._run = wandb.init(
            project=self._project or os.environ.get("WANDB_PROJECT", "gymc"),
            name=os.environ.get("WANDB_NAME", name),
            # A resumed run repeats the steps since its last save, so it is a W&B run of its own in the same group.
            group=os.environ.get("WANDB_RUN_GROUP", f"{name[:100]}-{gym[:8]}"),
            config=run.config.model_dump(mode="json") | {"gym": run.gym.manifest.title, "gym_sha256": gym},
            reinit="create_new",
            settings=wandb.Settings(
                console="off",
                host=os.environ.get("WANDB_HOST", "gymc"),
                quiet=True,
                disable_git=True,
                save_code=False,
                x_disable_meta=True,
                x_disable_stats=True,
                x_disable_machine_info=True,
                x_save_requirements=False,
            ),
        )
        for section in (*SECTIONS, *(EXAM + exam for exam in run.gym.exams())):
            self._run.define_metric(f"{section}/*", step_metric=f"{section}/step")

    def log(self, section: str, step: int, figures: Mapping[str, float], tables: Mapping[str, list[Row]]) -> None:
        import wandb

        drawn = {name: wandb.Table([*rows[0]], [[*row.values()] for row in rows]) for name, rows in tables.items()}
        self._run.log({f"{section}/{name}": value for name, value in {"step": step, **figures, **drawn}.items()})

    def end(self) -> None:
        self._run.finish()
