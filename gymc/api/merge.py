"""`gymc merge`."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path
from typing import Literal

from gymc.errors import InputError
from gymc.evaluation.local_models import require_unchanged
from gymc.store.files import next_vacant, require_vacant
from gymc.store.run_folder import RunFolder
from gymc.training.extras import require_train_extra

MODELS = Path("models")


def merge(
    run: RunFolder | str | Path,
    out: str | Path | None = None,
    *,
    model: str | Path | None = None,
    dtype: Literal["float32", "bfloat16"] = "float32",
) -> Path:
    """Write a run's adapter and its base as one model that needs no PEFT, in `out` or by default in `models/RUN-N`.

    `model` only says where a local base model is now. bfloat16 is half the size, but rounds small updates away.
    """
    require_train_extra()
    run = run if isinstance(run, RunFolder) else RunFolder(run)
    if run.manifest.status == "unfinished":
        raise InputError(f"{run.path}: is unfinished. Go on with `gymc train --resume`.")
    require_unchanged(run)
    folder = Path(out) if out is not None else next_vacant(MODELS, run.path.resolve().name)
    require_vacant(folder)
    from gymc.training.trained import save_merged  # Imports torch.

    folder.mkdir(parents=True, exist_ok=True)
    partial = Path(tempfile.mkdtemp(prefix=".partial.", dir=folder))
    try:
        save_merged(run, None if model is None else str(model), dtype, partial)
        for file in list(partial.iterdir()):
            file.rename(folder / file.name)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return folder
