"""Remembers what OCR read in each page image. Losing the cache costs only time."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from gymc.compiler.reading.ocr.engine import Recognition, Seen, identity


def _path(image_hash: str) -> Path:
    root = Path(os.environ.get("GYMC_CACHE_DIR") or user_cache_path("gymc"))
    return root / "ocr" / f"{hashlib.sha256(f'{identity()} {image_hash}'.encode()).hexdigest()}.json"


def load(image_hash: str) -> Recognition | None:
    try:
        lines, turns = json.loads(_path(image_hash).read_text("utf-8"))
        return Recognition([Seen(*line) for line in lines], int(turns))
    except (OSError, ValueError, TypeError):
        return None


def store(image_hash: str, recognition: Recognition) -> None:
    path = _path(image_hash)
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Readable only by its owner, since the document may be private, and never seen half written.
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as file:
            json.dump(recognition, file)
        Path(file.name).replace(path)
