"""A person's own question. Models are run above the workbench, which is handed functions that answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints

from gymc.errors import InputError
from gymc.store.gym_folder import SPEC
from gymc.types.frozen import Frozen
from gymc.workbench.catalog import Catalog
from gymc.workbench.safe_reads import enclosed

Way = Literal["adapter", "endpoint", "rules", "passages"]
Answerers = Mapping[Way, Callable[[Path, str], BaseModel]]
"""Each is given the folder of a gym, or for `adapter` of a run, and the question."""


class Asking(Frozen):
    question: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=5000)]
    by: Way = "passages"


@dataclass(frozen=True)
class AskBox:
    catalog: Catalog
    answerers: Answerers

    def ways(self, name: str) -> list[Way]:
        """Those that can answer for this gym or run."""
        counts = self.catalog.gym(name).manifest.counts
        run = self.catalog.runs.get(name)
        needs = {"adapter": run and run.folder().manifest.checkpoints, "rules": counts.norms}
        return [way for way in self.answerers if counts.rules and needs.get(way, True)]

    def answer(self, name: str, asked: Asking) -> BaseModel:
        if asked.by not in self.ways(name):
            raise InputError(f"{name} cannot be asked by {asked.by}. Load the page again.")
        gym = self.catalog.gym(name)
        enclosed(gym.path, SPEC)
        return self.answerers[asked.by](
            self.catalog.run(name).path if asked.by == "adapter" else gym.path, asked.question
        )
