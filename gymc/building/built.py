"""What `build` asks of a kind of source, and what it gets."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from gymc.compiler.tasks.split_audit import Audit
from gymc.config import BuildConfig
from gymc.progress import Progress
from gymc.store.gym_folder import GymFolder
from gymc.types.rule import Rule, SourceFile
from gymc.types.task import Split, Task


@dataclass(frozen=True)
class BuildRequest:
    sources: tuple[Path, ...]
    config: BuildConfig
    out: Path
    earlier: GymFolder | None
    """The gym that this build will replace."""
    password: str | None
    progress: Progress


@dataclass(frozen=True)
class Built:
    """A gym before its reward is audited and it is written."""

    kind: str
    title: str
    language: str
    sources: tuple[SourceFile, ...]
    splits: dict[Split, list[Task]]
    audit: Audit
    config: BuildConfig
    """As the gym stores it: resolved, and with no key or local path."""
    rules: tuple[Rule, ...] = ()
    norms: int = 0
    norms_edited: bool = False
    files: dict[str, str] = field(default_factory=dict)
    """The text of further files by name, such as `rules.yaml`."""
