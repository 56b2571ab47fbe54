"""`gym.json` and `run.json`."""

from __future__ import annotations

from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, field_validator, model_validator

from gymc.config import BuildConfig
from gymc.seeds import digest
from gymc.types.frozen import Frozen
from gymc.types.rule import SourceFile
from gymc.types.task import Split
from gymc.verification.versions import VERSIONS, version_of

CARD = "README.md"
TEMPLATE = "card.md.j2"
"""A user's template of the card, as a gym or run stores it."""


def _inside(name: str) -> str:
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or not path.parts or set(name) & set("\\:"):
        raise ValueError("not a path inside the folder")
    return name


Inside = Annotated[str, AfterValidator(_inside)]
"""A folder may come from a stranger, so no name in it can lead outside."""


class Versioned(Frozen):
    """The head of a manifest: the shape of the folder's files, and what wrote them."""

    format_version: Literal[1, 2, 3] = 3
    gymc_version: str
    components: dict[str, int] = Field(default_factory=dict)
    """The version of each. Empty before format 3, where the format implies them."""

    @model_validator(mode="before")
    @classmethod
    def _as_written_now(cls, fields: Any) -> Any:
        is_new = isinstance(fields, dict) and "format_version" not in fields
        return {"components": {name: version_of(name) for name in VERSIONS}} | fields if is_new else fields


class Counts(Frozen):
    rules: int
    norms: int
    tasks: int
    splits: dict[Split, int]
    families: dict[str, dict[Split, int]]


class GymManifest(Versioned):
    kind: str = "rulebook"
    """`rulebook`, `spec`, `imported`, a built-in game's name, or `custom`."""
    title: str
    language: str
    sources: tuple[SourceFile, ...]
    config: BuildConfig
    counts: Counts
    norms_edited: bool = False
    """A person has edited rules.yaml, so builds take the norms from it and leave it as it is."""
    files: dict[Inside, str]
    """SHA-256 of every other file."""

    @field_validator("config", mode="before")
    @classmethod
    def _as_built(cls, config: Any) -> Any:
        """A gym that does not store this setting was built before there were amended twins."""
        return {"amended_share": 0} | config if isinstance(config, dict) else config

    @property
    def contents(self) -> dict[str, str]:
        """`files` without the card and its template, which only describe the others and print their hash."""
        return {name: value for name, value in self.files.items() if name not in (CARD, TEMPLATE)}

    @property
    def card_files(self) -> dict[str, str]:
        """The rest of `files`."""
        return {name: value for name, value in self.files.items() if name in (CARD, TEMPLATE)}

    @property
    def sha256(self) -> str:
        """Names the gym's contents."""
        return digest(self.contents)


class BaseModelRecord(Frozen):
    name: str
    """A Hugging Face id, or the last part of a folder's path."""
    revision: str | None
    fingerprint: str | None
    """Set for a model from a folder: a hash of its config and of the names, sizes and samples of its weights."""


class Mark(Frozen):
    """A place in a run from which it can go on."""

    name: Inside
    step: int
    ledger_head: str
    ledger_bytes: int
    metrics_bytes: int
    seconds: float
    """Since the run began."""


class Checkpoint(Mark):
    """The run as it stood when a gate had been passed through."""


class Savepoint(Mark):
    """The run between two gates. It is kept only until the next savepoint or checkpoint."""

    phase: Literal["warmup", "train"]
    files: dict[Inside, str]


class WarmStart(Frozen):
    """The run took its warm-up, weights and metrics, from another with the same gym, model and warm-up settings."""

    run: str
    """The last part of the other run's path."""
    seed: int
    ledger_head: str
    """Of the other run, at its warm-up checkpoint."""
    adapter_sha256: str
    seconds: float
    """What the warm-up's steps took there. This run's own times leave them out."""


class RunManifest(Versioned):
    status: Literal["unfinished", "finished", "stopped"]
    """`stopped` means that a gate ended it."""
    model: BaseModelRecord
    gym_sha256: str
    device: str
    dtype: str
    versions: dict[str, str]
    warmup_from: WarmStart | None = None
    samplers: tuple[str, ...] = ("local",)
    """Everything that has sampled for this run: `local`, `vllm` or both."""
    processes: int = 1
    """The most that have trained it at once."""
    checkpoints: tuple[Checkpoint, ...] = ()
    savepoint: Savepoint | None = None
    files: dict[Inside, str] = Field(default_factory=dict)
    """SHA-256 of every file that will not change again."""
