"""Find the folder of a stopped evaluation, or make a new one."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from gymc.errors import InputError
from gymc.evalgates.evaluation_folder import RECORD, REPLIES, Record, is_evaluation
from gymc.progress import SILENT
from gymc.store.files import changed_files, json_text, next_vacant, read_model, require_vacant, write_text
from gymc.store.gym_folder import GymFolder
from gymc.verification.checklist import differences
from gymc.verification.derived import write_dataset_card

EVALUATIONS = Path("evaluations")
_LOCK = ".lock"


def folder_for(wanted: Record, name: str, out: Path | None, resume: bool) -> Path:
    """Without `resume`, only an unfinished evaluation is taken up, and only if it is surely of the same policy."""
    surely = wanted.conditions.subject.kind not in ("policy", "program")  # Their code may have changed.

    def is_taken_up(found: Record) -> bool:
        same = found.conditions == wanted.conditions
        return same and (resume or (found.findings is None and surely and found.place == wanted.place))

    if out is None:
        numbered = [path for path in EVALUATIONS.glob("*") if re.fullmatch(rf"{re.escape(name)}-\d+", path.name)]
        for path in sorted(numbered, key=lambda path: -int(path.name.rpartition("-")[2])):
            with suppress(InputError):
                if is_evaluation(path) and is_taken_up(read_model(Record, path / RECORD)):
                    return path
        return next_vacant(EVALUATIONS, name)
    if is_evaluation(out):
        found = read_model(Record, out / RECORD)
        if is_taken_up(found):
            return out
        if resume or found.findings is None:
            for field, _, _ in differences(found.conditions, wanted.conditions):
                raise InputError(
                    f"{out}: was evaluated with another {field}. Give the same, or give --out a new folder."
                )
            raise InputError(f"{out}: is unfinished. If this is the same model, add --resume.")
    require_vacant(out)
    return out


@contextmanager
def working_in(folder: Path, record: Record, gym: GymFolder) -> Iterator[None]:
    """A new folder is removed again if the work fails before the first reply."""
    existed, new = folder.exists(), not is_evaluation(folder)
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"{folder}: another gymc is evaluating here. Wait for it, or give --out a new folder."
        ) from None
    try:
        if new:
            _copy(gym, folder / "gym")
            write_text(folder / RECORD, json_text(record))
        yield
    except BaseException:
        if new and not ((folder / REPLIES).is_file() and (folder / REPLIES).stat().st_size):
            shutil.rmtree(folder / "gym", ignore_errors=True)
            for name in (RECORD, REPLIES):
                (folder / name).unlink(missing_ok=True)
        raise
    finally:
        lock.release()
        with suppress(OSError):
            (folder / _LOCK).unlink(missing_ok=True)
            if not existed:
                folder.rmdir()


def _copy(gym: GymFolder, folder: Path) -> None:
    """A card that a person edited or removed would fail the evaluation's `verify`, so the copy gets gymc's own."""
    anew = gym.manifest.format_version > 1 and bool(changed_files(gym.path, gym.manifest.card_files))
    gym.copy_to(folder, card=not anew)
    if anew:
        write_dataset_card(GymFolder(folder), None, SILENT)
