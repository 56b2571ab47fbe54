"""The gyms, runs and evaluations that the user opened, under the names that links use."""

from __future__ import annotations

import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from gymc.errors import InputError
from gymc.evalgates.evaluation_folder import is_evaluation
from gymc.store.gym_folder import MANIFEST
from gymc.store.run_folder import is_run
from gymc.workbench.opened import OpenEvaluation, OpenGym, OpenRun
from gymc.workbench.safe_reads import Fresh, NotFoundError


def is_gym(path: Path) -> bool:
    return (path / MANIFEST).is_file()


def _is_viewable(path: Path) -> bool:
    return is_gym(path) or is_run(path) or is_evaluation(path)


def members(folder: Path) -> list[Path]:
    """The folder if it is a gym, a run or an evaluation, or else those directly in it, with run 2 before run 10."""
    if _is_viewable(folder):
        return [folder]
    inside = [path for path in folder.glob("[!.]*") if not path.is_symlink() and _is_viewable(path)]
    return sorted(inside, key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(12), path.name))


class Catalog:
    """The name of a run or an evaluation also stands for its own copy of its gym."""

    def __init__(self, folders: Sequence[Path], documents: Sequence[Path] = ()) -> None:
        self._folders, self._documents = folders, documents
        self._seen: set[Path] = set()
        self._lock = threading.Lock()
        self.gyms: dict[str, Fresh[OpenGym]] = {}
        self.runs: dict[str, OpenRun] = {}
        self.evaluations: dict[str, OpenEvaluation] = {}
        self.look()

    @property
    def names(self) -> list[str]:
        return [*self.gyms, *self.runs, *self.evaluations]

    def look(self) -> None:
        """Take in what has appeared in the folders since, such as the next run of a sweep."""
        with self._lock:
            for path in chain.from_iterable(map(members, self._folders)):
                if path.resolve() in self._seen:
                    continue
                self._seen.add(path.resolve())
                # New tables, since a request may be walking the old ones.
                if is_run(path):
                    self.runs = self.runs | {self._name(path): OpenRun(path, self._documents)}
                elif is_evaluation(path):
                    self.evaluations = self.evaluations | {self._name(path): OpenEvaluation(path, self._documents)}
                else:
                    self.gyms = self.gyms | {self._name(path): self._opener(path)}

    def _opener(self, path: Path) -> Fresh[OpenGym]:
        return Fresh(lambda: OpenGym(path, self._documents), path / MANIFEST)

    def _name(self, path: Path) -> str:
        stem = re.sub(r"[^\w.-]+", "-", path.resolve().name).strip("-.") or "unnamed"
        names = chain([stem], (f"{stem}~{number}" for number in count(2)))
        return next(name for name in names if name not in self.names)

    def gym(self, name: str) -> OpenGym:
        if name in self.evaluations:
            return self.evaluations[name].gym()
        if name not in self.gyms and name not in self.runs:
            raise NotFoundError(f"No gym called {name} is open. Name its folder after `gymc view`.")
        return self.gyms[name]() if name in self.gyms else self.runs[name].gym()

    def run(self, name: str) -> OpenRun:
        if name not in self.runs:
            raise NotFoundError(f"No run called {name} is open. Name its folder after `gymc view`.")
        return self.runs[name]

    def evaluation(self, name: str) -> OpenEvaluation:
        if name not in self.evaluations:
            raise NotFoundError(f"No evaluation called {name} is open. Name its folder after `gymc view`.")
        return self.evaluations[name]

    def gym_of(self, run: str) -> str:
        """Where a run's links lead: to the gym that it was trained on if that is open, as reviews go there."""
        for name, gym in self.gyms.items():
            with suppress(InputError):
                if gym().manifest.sha256 == self.gym(run).manifest.sha256:
                    return name
        return run

    def takes_reviews(self, name: str) -> bool:
        """No build reads the copy of a gym that a run or an evaluation keeps."""
        holder = self.gym(name).path.resolve().parent
        return not is_run(holder) and not is_evaluation(holder)
