"""The dataset card."""

from __future__ import annotations

from collections import Counter
from typing import Any

from gymc.cards.render import render
from gymc.compiler.audit import Audit
from gymc.evalgates.blind import blind_rewards
from gymc.store.files import read_model
from gymc.store.gym_folder import GymFolder, split_file
from gymc.types.task import SPLITS

MOST_REASONS = 8


def _columns(**columns: str | list[Any] | dict[str, Any]) -> list[dict[str, Any]]:
    def kind(column: str | list[Any] | dict[str, Any]) -> dict[str, Any]:
        if isinstance(column, str):
            return {"dtype": column}
        if isinstance(column, dict):
            return {"struct": _columns(**column)}
        return {"list": column[0] if isinstance(column[0], str) else _columns(**column[0])}

    return [{"name": name} | kind(column) for name, column in columns.items()]


# Declared, because `datasets` would guess a type from the first rows, where a column may be all null.
FEATURES = _columns(
    task_id="string",
    family="string",
    prompt=[{"role": "string", "content": "string"}],
    scenario="string",
    reference_response="string",
    applicable_rules=["string"],
    answer={"text": "string", "verdict": "string", "citations": ["string"]},
    twin="string",
    choices=["string"],
    distractors=["string"],
    spans=[{"start": "int64", "end": "int64", "page": "int64", "box": ["float64"], "line": "int64"}],
    norm="string",
    facts=["string"],
    origin="string",
)


def dataset_card(gym: GymFolder) -> str:
    manifest, audit = gym.manifest, read_model(Audit, gym.path / "audit.json")
    tasks = list(gym.tasks_by_id.values())
    files = [{"split": split, "path": split_file(split)} for split in SPLITS if manifest.counts.splits[split]]
    metadata = {
        "pretty_name": manifest.title,
        "language": [manifest.language],
        "task_categories": ["text-generation"],
        "tags": ["gymc", "reinforcement-learning", "synthetic"],
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": FEATURES},
    }
    train = gym.tasks("train")
    examples = {task.family: task for task in sorted(train, key=lambda task: task.task_id)}
    blind: dict[str, list[float]] = {}
    for task, reward in zip(tasks, blind_rewards(tasks), strict=True):
        blind.setdefault(task.family, []).append(reward)
    return render(
        "dataset.md.j2",
        metadata,
        gym=manifest,
        audit=audit,
        splits=SPLITS,
        edited=sum(task.origin == "edited" for task in tasks),
        examples=[examples[family] for family in manifest.counts.families if family in examples],
        blind={family: sum(rewards) / len(rewards) for family, rewards in blind.items()},
        verdicts=sorted(Counter(task.answer["verdict"] for task in tasks if task.family == "verdict").items()),
        reasons=Counter(s.reason.partition(":")[0] for s in audit.coverage.skipped).most_common(MOST_REASONS),
        methods=sorted(Counter(page.method for page in audit.pages if page.page).items()),
    )
