"""Read a gym's folder."""

from __future__ import annotations

import shlex
import shutil
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from gymc.errors import InputError
from gymc.store.files import changed_files, is_unedited, read_model, read_models
from gymc.store.manifests import GymManifest
from gymc.store.reviews import REVIEWS, read_reviews, subject_of
from gymc.types.rule import Rule
from gymc.types.task import SPLITS, Split, Task

MANIFEST = "gym.json"
SPEC = "rules.yaml"
EXAMS = "exams/"

Row = TypeVar("Row", Rule, Task)


def split_file(split: Split) -> str:
    return f"data/{split}.jsonl"


def exam_file(name: str) -> str:
    return f"{EXAMS}{name}.jsonl"


class GymFolder:
    """A gym that `build` wrote. It parses each file once, and again only if the file changes."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        if not (self.path / MANIFEST).is_file():
            raise InputError(f"{path}: not a gym, as it has no {MANIFEST}. Make one with `gymc build SOURCE`.")
        self.manifest = read_model(GymManifest, self.path / MANIFEST)
        self._parsed: dict[str, tuple[object, list[Any]]] = {}

    def _rows(self, kind: type[Row], name: str) -> list[Row]:
        """A list of the caller's own."""
        path = self.path / name
        status = path.stat() if path.is_file() else None
        stamp = status and (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if name not in self._parsed or self._parsed[name][0] != stamp:
            self._parsed[name] = stamp, read_models(kind, path)
        return list(self._parsed[name][1])

    def rules(self) -> list[Rule]:
        return self._rows(Rule, "rules.jsonl")

    def tasks(self, split: Split) -> list[Task]:
        if split not in SPLITS:
            raise InputError(f"{self.path}: no split is called {split}. Choose from {', '.join(SPLITS)}.")
        return self._rows(Task, split_file(split))

    def exams(self, *, missing_ok: bool = False) -> dict[str, list[Task]]:
        """By name. They are in no split, and so not in `tasks_by_id`."""
        files = [name for name in self.manifest.files if name.startswith(EXAMS)]
        files = [name for name in files if not missing_ok or (self.path / name).exists()]
        return {name.removeprefix(EXAMS).removesuffix(".jsonl"): self._rows(Task, name) for name in files}

    @cached_property
    def tasks_by_id(self) -> dict[str, Task]:
        return {task.task_id: task for split in SPLITS for task in self.tasks(split)}

    @cached_property
    def split_of(self) -> dict[str, Split]:
        """By task id."""
        return {task.task_id: split for split in SPLITS for task in self.tasks(split)}

    def require_intact(self) -> None:
        """Refuses a gym whose files are not the ones that were hashed, or that a review has outdated."""
        self.require_unchanged()
        self.require_reviews_applied()

    def require_unchanged(self) -> None:
        for name in changed_files(self.path, self.manifest.contents):
            raise InputError(f"{self.path / name}: missing or changed since the build. Run `gymc build` again.")

    def require_reviews_applied(self) -> None:
        """Refuses a gym that still has a task which was rejected, or whose rule was."""
        rejected = {subject for subject, r in read_reviews(self.path).by_subject().items() if r.decision == "rejected"}
        if not rejected:
            return
        rules, ids = {rule.id for rule in self.rules() if subject_of(rule) in rejected}, {id for _, id, _ in rejected}
        left = sum(
            not rules.isdisjoint(task.applicable_rules) or (task.task_id in ids and subject_of(task) in rejected)
            for task in self.tasks_by_id.values()
        )
        if left:
            source = self.path / SPEC if SPEC in self.manifest.files else "SOURCE"
            raise InputError(
                f"{self.path / REVIEWS}: rejects {left} of the gym's tasks since it was built. To remove them, run "
                f"that build again, or `gymc build {shlex.quote(str(source))} --out {shlex.quote(str(self.path))}`."
            )

    def edited_spec(self) -> bytes | None:
        """`rules.yaml`, if a person has ever edited it."""
        path = self.path / SPEC
        edited = path.is_file() and (self.manifest.norms_edited or not is_unedited(path, self.manifest.files.get(SPEC)))
        return path.read_bytes() if edited else None

    def copy_to(self, folder: Path, *, card: bool = True) -> None:
        for name in (*(self.manifest.files if card else self.manifest.contents), MANIFEST):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.path / name, folder / name)
