"""The dataset card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic_core import from_json

from gymc.cards.features import Column
from gymc.cards.render import Card, Template, language_tags
from gymc.cards.reward_notes import attacked, described
from gymc.compiler.tasks.paragraph_coverage import NOT_RULES, stating_rules
from gymc.compiler.tasks.split_audit import Audit
from gymc.gyms.kinds import GAMES
from gymc.store.files import read_model, reading
from gymc.store.gym_folder import GymFolder, split_file
from gymc.types.task import SPLITS, Split

MOST_REASONS = 8
CHUNK = 50
"""Rows at a time. So few die young, before the garbage collector has to look at them."""
_SIZES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M")


class _TaskSurvey:
    """What the card says of the rows, from one pass that keeps few of them."""

    def __init__(self, gym: GymFolder) -> None:
        self.table = Column()
        self.origins: Counter[str] = Counter()
        self.verdicts: Counter[str] = Counter()
        self.twins = self.amended = self.reasoned = 0
        self.examples: dict[str, dict[str, Any]] = {}
        for split in SPLITS:
            for rows in _chunks(gym, split):
                self.table.see(rows)
                self.origins.update(row.get("origin", "built-in") for row in rows)
                self.amended += sum(bool(row.get("amended")) for row in rows)
                self.reasoned += sum(bool(row.get("reasoning")) for row in rows)
                verdicts = [row for row in rows if row["family"] == "verdict"]
                self.verdicts.update(str(row["answer"].get("verdict")) for row in verdicts)
                self.twins += sum(row.get("twin") is not None for row in verdicts)
                # A card is read by crawlers too, so it never shows a task that is held out.
                for row in (row for row in rows if split == "train" and not row.get("amended")):
                    if row["task_id"] <= self.examples.get(row["family"], row)["task_id"]:
                        self.examples[row["family"]] = row


def _chunks(gym: GymFolder, split: Split) -> Iterator[list[dict[str, Any]]]:
    with reading(gym.path / split_file(split)) as lines:
        while rows := [from_json(line) for line in islice(filter(bytes.strip, lines), CHUNK)]:
            yield rows


def dataset_card(gym: GymFolder, template: Template | None = None) -> str:
    manifest, audit, survey = gym.manifest, read_model(Audit, gym.path / "audit.json"), _TaskSurvey(gym)
    counts, settings = manifest.counts, manifest.config.model_dump(mode="json")
    files = [{"split": split, "path": split_file(split)} for split in SPLITS if counts.splits[split]]
    metadata = {
        "pretty_name": manifest.title,
        **language_tags(manifest.language),
        "size_categories": [_SIZES[min(len(_SIZES) - 1, max(0, len(str(counts.tasks)) - 3))]],
        "task_categories": ["text-generation"],
        "tags": ["gymc", "reinforcement-learning", *["synthetic"] * (manifest.kind != "imported")],
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": survey.table.features()},
    }
    skipped = audit.coverage.skipped if audit.coverage else ()
    paragraphs = audit.coverage.paragraphs if audit.coverage else ()
    gaps = [each.reason for each in paragraphs if each.reason and each.kind not in NOT_RULES]
    values: dict[str, Any] = {
        "gym": manifest.model_dump(mode="json") | {"sha256": manifest.sha256},
        "audit": audit.model_dump(mode="json"),
        "game_settings": {name: settings[name] for name in GAMES[manifest.kind].settings}
        if manifest.kind in GAMES
        else {},
        "origins": dict(sorted(survey.origins.items())),
        "verdicts": dict(sorted(survey.verdicts.items())),
        "twins": survey.twins,
        "amended": survey.amended,
        "reasoned": survey.reasoned,
        "examples": [survey.examples[family] for family in counts.families if family in survey.examples],
        "reasons": Counter(sentence.reason.partition(":")[0] for sentence in skipped).most_common(MOST_REASONS),
        "gaps": Counter(gap.partition(":")[0] for gap in gaps).most_common(MOST_REASONS),
        "stating": stating_rules(audit.coverage.kinds).model_dump() if audit.coverage else None,
        "methods": dict(sorted(Counter(page.method for page in audit.pages if page.page).items())),
        "scorers": described(audit.rewards.scorers if audit.rewards else {}),
        "attacks": attacked(audit.rewards),
    }
    caution = "**This gym's reward failed its audit, and its author accepted that.**"
    return Card("dataset.md.j2", metadata, values, caution if values["attacks"]["accepted"] else "").render(template)
