"""Renders pages, has them read side by side, and straightens what was seen."""

from __future__ import annotations

import hashlib
import math
import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from gymc.compiler.reading.document import PLAIN, PageReading
from gymc.compiler.reading.language.characters import clean
from gymc.compiler.reading.layout.page import Fragment, Page, level_sizes
from gymc.compiler.reading.ocr import cache
from gymc.compiler.reading.ocr.engine import Recognition, Seen, mean_confidence, recognise
from gymc.compiler.reading.pageranges import describe_pages
from gymc.progress import Progress

if TYPE_CHECKING:
    from gymc.compiler.reading.ocr.engine import Image

_LONG_SIDE = 1800
"""In pixels: about 160 dots an inch on A4, and a bound on memory whatever size a page claims."""
_MAX_WORKERS = 8
_DOUBTFUL = 0.9
# Dust that was read as punctuation.
_SPECK = re.compile(r"(?<= )[.,'`·](?=[a-z]{2}|[A-Z][a-z])|(?<=[a-z]-)[.,'`·]$|^[.,'`·] ?(?=\w)")
# The engine tends to lose the wide space after a label or a marker.
_GLUED_OPENING = re.compile(
    r"^((?:[A-Z]{1,2}[. ]?)?\d+(?:\.\d+)*\.?(?=[A-ZÄÖÜ][a-zäöü]|A [a-z])|\(\w{1,3}\)(?=[^\W\d]))"
)


class _Job(NamedTuple):
    number: int
    digest: str
    size: tuple[float, float]
    result: Future[Recognition]


def read_scans(pdf: Any, numbers: Sequence[int], progress: Progress) -> Iterator[tuple[Page, PageReading]]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, _MAX_WORKERS)
    pool = ThreadPoolExecutor(workers)
    waiting: deque[_Job] = deque()
    progress.update("OCR", 0, len(numbers))
    try:
        for started, number in enumerate(numbers, 1):
            waiting.append(_start(pdf, number, pool))
            while len(waiting) > (workers if started < len(numbers) else 0):
                yield _finish(waiting.popleft())
                progress.update("OCR", started - len(waiting), len(numbers))
    finally:
        pool.shutdown(cancel_futures=True)


def _start(pdf: Any, number: int, pool: ThreadPoolExecutor) -> _Job:
    """Renders here, because pdfium must stay on one thread."""
    with closing(pdf[number - 1]) as page:
        size = page.get_size()
        image = page.render(scale=_LONG_SIDE / max(*size, 1), grayscale=True).to_numpy().copy()
    digest = hashlib.sha256(repr(image.shape).encode() + image.tobytes()).hexdigest()
    return _Job(number, digest, size, pool.submit(_recognise_once, image, digest))


def _recognise_once(image: Image, digest: str) -> Recognition:
    if image.max() - image.min() < 16 or min(image.shape[:2]) < 32:
        return Recognition([], 0)
    if (recognition := cache.load(digest)) is None:
        recognition = recognise(image)
        cache.store(digest, recognition)
    return recognition


def _finish(job: _Job) -> tuple[Page, PageReading]:
    lines, turns = job.result.result()
    width, height = reversed(job.size) if turns % 2 else job.size
    page = Page(job.number, width, height, _fragments(lines, max(job.size) / _LONG_SIDE, width, height), turns)
    level_sizes(page)
    return page, PageReading(job.number, job.digest, "ocr", round(mean_confidence(lines), 3))


def _slope(line: Seen) -> float:
    (left, top), (right, also_top), _, _ = line.corners
    return math.atan2(also_top - top, right - left)


def _fragments(lines: list[Seen], scale: float, width: float, height: float) -> list[Fragment]:
    """Turned about the middle of the page until the lines are level. A line that slopes otherwise is handwriting."""
    skew = median([_slope(line) for line in lines if len(line.text) > 20] or [0.0])
    cos, sin = math.cos(skew), math.sin(skew)
    fragments = []
    for line in lines:
        points = [(x * scale - width / 2, y * scale - height / 2) for x, y in line.corners]
        xs = [width / 2 + x * cos + y * sin for x, y in points]
        ys = [height / 2 + y * cos - x * sin for x, y in points]
        size = 0.75 * math.dist(points[0], points[3])
        text = _SPECK.sub("", " ".join(clean(line.text).split()))
        text = _GLUED_OPENING.sub(r"\1 ", text)
        is_stray = (len(text) > 5 and abs(_slope(line) - skew) > 0.06) or (len(text) < 4 and line.confidence < 0.7)
        if text and not is_stray:
            left, right = (xs[0] + xs[3]) / 2 + 0.2 * size, (xs[1] + xs[2]) / 2 - 0.2 * size
            fragments.append(Fragment(text, PLAIN * len(text), left, right, sum(ys) / 4 + 0.3 * size, size))
    return fragments


def warnings_about(readings: Sequence[PageReading], name: str) -> list[str]:
    read = {each.page: each.confidence for each in readings if each.page and each.confidence is not None}
    groups = {
        "read by OCR, so check numbers and limits against the original": [page for page in read if read[page]],
        "OCR is unsure of the text": [page for page in read if 0 < read[page] < _DOUBTFUL],
        "OCR found no text": [page for page in read if not read[page]],
    }
    return [f"{name}, {describe_pages(pages)}: {what}." for what, pages in groups.items() if pages]
