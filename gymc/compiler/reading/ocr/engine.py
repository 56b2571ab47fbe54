"""The OCR engine: RapidOCR, whose wheel holds its models, so that nothing is downloaded."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import threading
from typing import TYPE_CHECKING, Any, NamedTuple

from gymc.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Image = NDArray[np.uint8]

_SETTINGS = {
    "Global.log_level": "critical",
    "Global.use_cls": False,
    "Global.max_side_len": 4000,
    # Pages run side by side. One thread for each also makes the result the same on any number of cores.
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    "EngineConfig.onnxruntime.inter_op_num_threads": 1,
    "Rec.rec_batch_num": 1,
}
_per_thread = threading.local()
_loading = threading.Lock()


class Seen(NamedTuple):
    """One line that the engine read."""

    text: str
    confidence: float
    corners: list[list[float]]
    """In pixels, clockwise from the top left."""


class Recognition(NamedTuple):
    lines: list[Seen]
    turns: int
    """Quarter turns anticlockwise that brought the image upright."""


def is_installed() -> bool:
    return all(importlib.util.find_spec(name) for name in ("rapidocr", "onnxruntime"))


def identity() -> str:
    """Changes whenever the same image could be read differently."""
    return f"rapidocr {importlib.metadata.version('rapidocr')} {_SETTINGS}"


def recognise(image: Image) -> Recognition:
    """Reads a grey image, turning it if it was scanned sideways or upside down."""
    import numpy as np

    best = Recognition(_read(image), 0)
    if not best.lines:
        return best
    sideways = sum(map(_is_tall, best.lines)) > len(best.lines) / 2
    if sideways or mean_confidence(best.lines) < 0.85:
        turned = [Recognition(_read(np.rot90(image, turns).copy()), turns) for turns in ((1, 3) if sideways else (2,))]
        best = max(turned if sideways else [best, *turned], key=lambda each: _legible_characters(each.lines))
    return best


def mean_confidence(lines: list[Seen]) -> float:
    return sum(line.confidence * len(line.text) for line in lines) / max(1, sum(len(line.text) for line in lines))


def _legible_characters(lines: list[Seen]) -> int:
    return sum(len(line.text) for line in lines if line.confidence > 0.9)


def _is_tall(line: Seen) -> bool:
    (left, top), _, (right, bottom), _ = line.corners
    return bottom - top > 2 * (right - left)


def _read(image: Image) -> list[Seen]:
    found = _engine()(image)
    if not getattr(found, "txts", None):
        return []
    lines = zip(found.txts, found.scores, found.boxes.tolist(), strict=True)
    return [Seen(text, round(float(score), 3), corners) for text, score, corners in lines if text.strip()]


def _engine() -> Any:
    if not hasattr(_per_thread, "engine"):
        with _loading:
            try:
                import onnxruntime
                from rapidocr import RapidOCR
            except ImportError as error:
                raise InputError(f"OCR cannot start ({error}); reinstall gymc's `ocr` extra") from error
            onnxruntime.disable_telemetry_events()
            onnxruntime.set_default_logger_severity(3)
            _per_thread.engine = RapidOCR(params=dict(_SETTINGS))
    return _per_thread.engine
