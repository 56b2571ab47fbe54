"""Write a built gym's files, its manifest and its card."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from gymc.building.built import Built
from gymc.building.reviewed import tasks_of
from gymc.cards.dataset_card import dataset_card
from gymc.evalgates.shortcuts.shortcut_rewards import by_family
from gymc.gyms.kinds import gym_for
from gymc.store.files import json_lines, json_text, sha256, write_text
from gymc.store.gym_folder import MANIFEST, GymFolder, split_file
from gymc.store.manifests import CARD, Counts, GymManifest
from gymc.types.task import SPLITS
from gymc.version import __version__


def write_gym(folder: Path, built: Built) -> None:
    origins = dict(sorted(Counter(task.origin for task in tasks_of(built)).items()))
    shortcuts = by_family(gym_for(built.kind, built.config), built.splits["train"], built.splits["holdout"])
    rewards = built.audit.rewards and built.audit.rewards.model_copy(update={"shortcuts": shortcuts})
    files = {
        "rules.jsonl": json_lines(built.rules),
        **built.files,
        "audit.json": json_text(built.audit.model_copy(update={"origins": origins, "rewards": rewards})),
        **{split_file(split): json_lines(tasks) for split, tasks in built.splits.items()},
    }
    for name, text in files.items():
        write_text(folder / name, text)
    manifest = GymManifest(
        gymc_version=__version__,
        kind=built.kind,
        title=built.title,
        language=built.language,
        sources=built.sources,
        config=built.config.stored(),
        counts=_counts(built),
        norms_edited=built.norms_edited,
        files={name: sha256(folder / name) for name in files},
    )
    # The card is rendered from the files as stored, and only then has a hash of its own.
    write_text(folder / MANIFEST, json_text(manifest))
    write_text(folder / CARD, dataset_card(GymFolder(folder)))
    hashes = manifest.files | {CARD: sha256(folder / CARD)}
    write_text(folder / MANIFEST, json_text(manifest.model_copy(update={"files": hashes})))


def _counts(built: Built) -> Counts:
    cells = Counter((task.family, split) for split, tasks in built.splits.items() for task in tasks)
    families = sorted({family for family, _ in cells}, key=lambda family: (family != "verdict", family))
    return Counts(
        rules=len(built.rules),
        norms=built.norms,
        tasks=cells.total(),
        splits={split: len(built.splits[split]) for split in SPLITS},
        families={family: {split: cells[family, split] for split in SPLITS} for family in families},
    )
