"""`gymc diff`."""

from __future__ import annotations

from pathlib import Path

from gymc.editions.flips import Flip, flips
from gymc.editions.rule_changes import RuleChange, edits, paired
from gymc.errors import InputError
from gymc.store.files import json_line, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder, is_run
from gymc.types.frozen import Frozen


class Diff(Frozen):
    added: tuple[str, ...]
    removed: tuple[str, ...]
    renumbered: dict[str, str]
    """New ids by their old ones."""
    changed: tuple[RuleChange, ...]
    flips: tuple[Flip, ...]
    """A sample of the cases whose answer differs."""


def diff(old: GymFolder | str | Path, new: GymFolder | str | Path, *, exam: str | Path | None = None) -> Diff:
    """What changed between two gyms, or the gyms of two runs. `exam` is a new JSONL file for the cases that flip."""
    if exam is not None and (Path(exam).exists() or Path(exam).suffix != ".jsonl"):
        raise InputError(f"--save-exam {exam}: give the name of a .jsonl file that does not exist yet.")
    before, after = _gym(old), _gym(new)
    pairs = paired(before.rules(), after.rules())
    earlier_id = {now.id: then.id for then, now in pairs}
    changes = (RuleChange(old=then.id, new=now.id, edits=tuple(edits(then, now))) for then, now in pairs)
    kept = set(earlier_id.values())
    found = Diff(
        added=tuple(rule.id for rule in after.rules() if rule.id not in earlier_id),
        removed=tuple(rule.id for rule in before.rules() if rule.id not in kept),
        renumbered={then: now for now, then in earlier_id.items() if then != now},
        changed=tuple(change for change in changes if change.edits),
        flips=tuple(flips(before, after, earlier_id)),
    )
    if exam is not None and found.flips:
        write_text(Path(exam), "".join(json_line(flip.model_dump(exclude={"old_answer"})) for flip in found.flips))
    return found


def _gym(given: GymFolder | str | Path) -> GymFolder:
    gym = given if isinstance(given, GymFolder) else RunFolder(given).gym if is_run(Path(given)) else GymFolder(given)
    gym.require_unchanged()
    if not gym.manifest.counts.rules:
        raise InputError(f"{gym.path}: has no rules to compare. Give the gym of a rulebook or a spec.")
    return gym
