"""Draw the pages of a gym's PDF."""

from __future__ import annotations

import io
import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from gymc.errors import InputError
from gymc.workbench.safe_reads import NotFoundError

PASSWORD_VARIABLE = "GYMC_PDF_PASSWORD"
PIXELS = 2000
"""Along a page's longer side, whatever its size in points."""
SKETCH_PIXELS = 200
MARGIN = 14

_ONE_AT_A_TIME = threading.Lock()  # PDFium may not be called from two threads, even for two documents.


class Sheet(NamedTuple):
    """In points, from the top left corner."""

    width: float
    height: float
    printed: tuple[float, float, float, float]
    """The part that is not blank margin."""


class PdfPages:
    def __init__(self, path: Path) -> None:
        # The bytes are kept, so that a file which is replaced later is never shown under the old boxes.
        self._name, self._data = path.name, path.read_bytes()
        self.sheet = lru_cache(maxsize=None)(self._sheet)
        self.image = lru_cache(maxsize=32)(self._image)

    def _sheet(self, number: int) -> Sheet:
        with self._page(number) as page:
            width, height = page.get_size()
            scale = SKETCH_PIXELS / max(width, height)
            sketch = page.render(scale=scale).to_pil().convert("L")
        ink = sketch.point(lambda grey: 255 * (grey < 240)).getbbox() or (0, 0, *sketch.size)
        left, top, right, bottom = (edge / scale for edge in ink)
        printed = max(0, left - MARGIN), max(0, top - MARGIN), min(width, right + MARGIN), min(height, bottom + MARGIN)
        return Sheet(width, height, printed)

    def _image(self, number: int) -> bytes:
        """PNG."""
        with self._page(number) as page:
            picture = page.render(scale=PIXELS / max(page.get_size())).to_pil().convert("RGB")
        picture.save(written := io.BytesIO(), "PNG", compress_level=1)
        return written.getvalue()

    @contextmanager
    def _page(self, number: int) -> Iterator[Any]:
        import pypdfium2

        with _ONE_AT_A_TIME:
            try:
                with closing(pypdfium2.PdfDocument(self._data, password=os.environ.get(PASSWORD_VARIABLE))) as pdf:
                    if not 1 <= number <= len(pdf):
                        raise NotFoundError(f"{self._name}: has no page {number}.")
                    yield pdf[number - 1]
            except pypdfium2.PdfiumError:
                raise InputError(
                    f"{self._name}: cannot be drawn. If it has a password, put that in {PASSWORD_VARIABLE}."
                ) from None
