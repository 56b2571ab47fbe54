"""How long-running work tells its caller where it is."""

from __future__ import annotations

OVERALL = "Whole run"
"""The stage that spans all of a training run."""


class Progress:
    """Receives progress and shows none of it. Subclass it to show some."""

    def update(self, stage: str, done: float, total: float) -> None:
        """`done` of `total` units of `stage` are finished. Stages may overlap and recur."""

    def note(self, message: str) -> None:
        """One line of plain text that the user should see."""


SILENT = Progress()
