"""Run requests concurrently in threads."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, SimpleQueue
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def concurrently(
    work: Callable[[Item], Result], items: Sequence[Item], workers: int, timeout: float | None = None
) -> Iterator[tuple[int, Result]]:
    """Each item's index and result, as they finish. Nothing more starts after an exception, or once the caller leaves.

    The threads are daemons, as an executor's are not, so that Ctrl-C does not wait for a slow server.
    Raises `queue.Empty` if nothing finishes for `timeout` seconds.
    """
    waiting: SimpleQueue[int] = SimpleQueue()
    finished: SimpleQueue[tuple[int, Result] | BaseException] = SimpleQueue()
    over = threading.Event()
    for index in range(len(items)):
        waiting.put(index)

    def serve() -> None:
        while not over.is_set():
            try:
                index = waiting.get_nowait()
            except Empty:
                return
            try:
                finished.put((index, work(items[index])))
            except BaseException as error:
                over.set()
                finished.put(error)

    try:
        for _ in range(min(workers, len(items))):
            threading.Thread(target=serve, daemon=True).start()
        for _ in items:
            outcome = finished.get(timeout=timeout)
            if isinstance(outcome, BaseException):
                raise outcome
            yield outcome
    finally:
        over.set()
