"""`gymc merge`."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from gymc.evaluation.merging import write_merged
from gymc.store.run_folder import RunFolder


def merge(
    run: RunFolder | str | Path,
    out: str | Path | None = None,
    *,
    model: str | Path | None = None,
    dtype: Literal["float32", "bfloat16"] = "float32",
) -> Path:
    """Write a run's adapter and its base as one model that needs no PEFT, in `out` or by default in `models/RUN-N`.

    `model` only says where a local base model is now. bfloat16 is half the size, but rounds small updates away. The
    folder keeps hashes of what the run trained on, so that no evaluation counts those tasks as held out.
    """
    folder = run if isinstance(run, RunFolder) else RunFolder(run)
    return write_merged(folder, out, None if model is None else str(model), dtype)
