"""`summary.json`, which a run's records give, and `evidence.json`, which lists all that is derived from them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal

from gymc.evalgates.ledger import LedgerRow
from gymc.evalgates.task_sets import exam_gates
from gymc.store.files import read_model, sha256
from gymc.store.manifests import BaseModelRecord, Inside, Versioned
from gymc.store.run_folder import MANIFEST, RunFolder
from gymc.types.frozen import Frozen
from gymc.types.gate import Estimate, Mean, Outcome

EVIDENCE = "evidence.json"
SUMMARY = "summary.json"


class Evidence(Versioned):
    """Written last, so that it stands only beside a whole set of files."""

    run_sha256: str
    """Of the `run.json` from which the files were derived, and so of every record that it lists."""
    files: dict[Inside, str]


class LedgerSummary(Frozen):
    episodes: int
    at_gates: int
    errors: int
    scorers: dict[str, str]
    """By family."""
    head: str


class TrainingSummary(Frozen):
    """Rewards of sampled answers to train tasks. They show the optimiser at work, and are no result."""

    warmup_steps: int
    rl_steps: int
    episodes: int
    errors: int
    mean_over_steps: float | None
    """Each step weighs the same."""
    mean_over_episodes: float | None
    """Each episode weighs the same. The two differ where errors leave some steps with fewer rewards."""
    groups: int
    constant_groups: int


class GateLine(Frozen):
    checkpoint: str
    split: str
    outcome: Outcome
    confidence: float
    tasks: int
    reward: Estimate
    blind_reward: Mean
    shortcut_reward: Mean = math.nan
    accuracy: Mean


class CheckpointLine(Frozen):
    name: str
    step: int
    ledger_head: str
    files: dict[str, str]
    """SHA-256 of each."""


class RunSummary(Frozen):
    format_version: Literal[2, 3] = 3
    status: str
    outcome: Outcome
    """Of the last gate on the holdout."""
    recall_only: bool = False
    """That gate had no task that applies a rule."""
    harness: bool
    model: BaseModelRecord
    gym: str
    gym_sha256: str
    run_sha256: str
    versions: dict[str, str]
    seconds: float
    ledger: LedgerSummary
    training: TrainingSummary
    gates: tuple[GateLine, ...]
    checkpoints: tuple[CheckpointLine, ...]


class Totals:
    """Adds up a ledger in memory that grows with its steps, and not with its rows."""

    def __init__(self, rows: Iterable[LedgerRow] = ()) -> None:
        self.episodes: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()
        self.scorers: dict[str, str] = {}
        self.steps: dict[int, tuple[float, int]] = {}
        """The sum and the number of each RL step's rewards."""
        self.groups, self.head = 0, ""
        for row in rows:
            self.add(row)

    def add(self, row: LedgerRow) -> None:
        episode, self.head = row.episode, row.hash
        self.episodes[episode.phase] += 1
        self.errors[episode.phase] += episode.reward is None
        self.scorers.setdefault(episode.family, episode.scorer)
        if episode.phase == "train":
            self.groups += episode.sample == 0
            if episode.reward is not None:
                total, count = self.steps.get(episode.step, (0.0, 0))
                self.steps[episode.step] = total + episode.reward, count + 1


def summarise(run: RunFolder, totals: Totals) -> RunSummary:
    manifest, metrics, gates, steps = run.manifest, run.metrics(), run.gates(), totals.steps.values()
    return RunSummary(
        status=manifest.status,
        outcome=gates[-1].outcome,
        recall_only=gates[-1].recall_only,
        harness=run.config.harness,
        model=manifest.model,
        gym=run.gym.manifest.title,
        gym_sha256=manifest.gym_sha256,
        run_sha256=sha256(run.path / MANIFEST),
        versions={"gymc": manifest.gymc_version} | manifest.versions,
        seconds=manifest.checkpoints[-1].seconds,
        ledger=LedgerSummary(
            episodes=totals.episodes.total(),
            at_gates=totals.episodes["gate"],
            errors=totals.errors.total(),
            scorers=dict(sorted(totals.scorers.items())),
            head=totals.head,
        ),
        training=TrainingSummary(
            warmup_steps=sum(row.phase == "warmup" for row in metrics),
            rl_steps=sum(row.phase == "train" for row in metrics),
            episodes=totals.episodes["train"],
            errors=totals.errors["train"],
            mean_over_steps=_mean([total / count for total, count in steps], len(steps)),
            mean_over_episodes=_mean([total for total, _ in steps], sum(count for _, count in steps)),
            groups=totals.groups,
            constant_groups=sum(row.constant_groups or 0 for row in metrics),
        ),
        gates=tuple(
            GateLine(
                **gate.model_dump(include={"checkpoint", "split", "outcome", "confidence"}),
                **gate.overall.model_dump(include={"tasks", "reward", "blind_reward", "shortcut_reward", "accuracy"}),
            )
            for gate in (*gates, *run.gates("transfer"), *chain.from_iterable(exam_gates(run).values()))
        ),
        checkpoints=tuple(
            CheckpointLine(
                **checkpoint.model_dump(include={"name", "step", "ledger_head"}),
                files={n: v for n, v in manifest.files.items() if n.startswith(f"checkpoints/{checkpoint.name}/")},
            )
            for checkpoint in manifest.checkpoints
        ),
    )


def _mean(terms: Sequence[float], count: int) -> float | None:
    return round(math.fsum(terms) / count, 6) if count else None


def read_evidence(run: RunFolder) -> Evidence | None:
    return read_model(Evidence, run.path / EVIDENCE) if (run.path / EVIDENCE).is_file() else None
