"""What watches a run's steps: the callbacks of dashboards."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gymc.progress import Progress
from gymc.store.metrics import StepMetrics
from gymc.store.run_folder import RunFolder
from gymc.types.episode import Episode
from gymc.types.gate import GateResult


class Tracker:
    """Is called with everything that a run records, once it is recorded. Override the methods that you need.

    A resumed run does the steps since its last save again, so a tracker may get those twice.
    """

    def begin(self, run: RunFolder) -> None:
        """Training starts or resumes."""

    def step(self, metrics: StepMetrics, episodes: Sequence[Episode]) -> None:
        """A step is done. An SFT step has no episodes."""

    def gate(self, result: GateResult) -> None:
        """A gate has run, on the holdout or on `transfer`."""

    def end(self) -> None:
        """Training has finished or was interrupted."""


class Trackers:
    """Several at once. One that raises is dropped with a note, since a dashboard must never cost a run."""

    def __init__(self, trackers: Sequence[Tracker], progress: Progress) -> None:
        self._trackers, self._progress = list(trackers), progress

    def tell(self, news: Callable[[Tracker], None]) -> None:
        for tracker in list(self._trackers):
            try:
                news(tracker)
            except Exception as error:
                self._trackers.remove(tracker)
                self._progress.note(f"{type(tracker).__name__} failed ({error!r}). The run goes on without it.")
