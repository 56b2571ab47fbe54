"""What a finished run hands to a stranger, and `gymc card`."""

from __future__ import annotations

from pathlib import Path

from gymc.api.verify import Target, path_of
from gymc.cards.render import read_template, stored_template
from gymc.errors import InputError
from gymc.evalgates.evaluation_folder import is_evaluation
from gymc.progress import SILENT, Progress
from gymc.store import gym_folder
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import CARD
from gymc.store.run_folder import RunFolder, is_run
from gymc.verification.check import check_gym, check_records
from gymc.verification.checklist import Checklist
from gymc.verification.derived import derive_run, write_dataset_card


def card(
    target: Target, template: str | Path | None = None, *, built_in: bool = False, progress: Progress = SILENT
) -> Path:
    """Write a gym's or a run's card again, and a run's summary and plots with it. Returns the card's path.

    `template` is a Jinja file, which the folder then keeps and uses until `built_in` is asked for. Raises GymcError,
    and writes nothing, if the records do not verify.
    """
    path = path_of(target)
    if template is not None and built_in:
        raise InputError("--template and --built-in ask for different cards. Give one.")
    if not is_run(path) and not (path / gym_folder.MANIFEST).is_file():
        raise InputError(f"{path}: neither a gym nor a run. Give the folder that `gymc build` or `gymc train` wrote.")
    if path.resolve().name == "gym" and (is_run(parent := path.resolve().parent) or is_evaluation(parent)):
        raise InputError(f"{path}: is the copy that a run or an evaluation has hashed. Give the gym's own folder.")
    folder = RunFolder(path) if is_run(path) else GymFolder(path)
    if folder.manifest.format_version == 1:
        raise InputError(f"{path}: is in format 1, which lacks what today's card reports. Make it again.")
    chosen = None if built_in else stored_template(path) if template is None else read_template(Path(template))
    if isinstance(folder, RunFolder):
        derive_run(folder, check_records(folder, Checklist()), chosen, progress)
    else:
        check_gym(folder, Checklist(), card=False)
        write_dataset_card(folder, chosen, progress)
    return path / CARD
