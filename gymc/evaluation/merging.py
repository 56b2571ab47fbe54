"""Write a run's adapter and its base as one model."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

from gymc.errors import InputError
from gymc.evalgates.trained_on import TrainingRecord
from gymc.evaluation.local_models import require_unchanged
from gymc.store.files import next_vacant, require_vacant
from gymc.store.run_folder import RunFolder
from gymc.training.extras import require_train_extra

MODELS = Path("models")


def write_merged(run: RunFolder, out: str | Path | None, hint: str | None, dtype: str) -> Path:
    require_train_extra()
    if run.manifest.status == "unfinished":
        raise InputError(f"{run.path}: is unfinished. Go on with `gymc train --resume`.")
    require_unchanged(run)
    folder = Path(out) if out is not None else next_vacant(MODELS, run.path.resolve().name)
    require_vacant(folder)
    from gymc.training.trained import save_merged  # Imports torch.

    folder.mkdir(parents=True, exist_ok=True)
    partial = Path(tempfile.mkdtemp(prefix=".partial.", dir=folder))
    try:
        save_merged(run, hint, dtype, partial)
        TrainingRecord.of_run(run, hint).write(partial)
        for file in list(partial.iterdir()):
            file.rename(folder / file.name)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return folder
