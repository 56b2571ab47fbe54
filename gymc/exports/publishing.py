"""Choose the files of a gym or run that go to the Hugging Face Hub."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from gymc.errors import InputError
from gymc.evalgates.run_summary import EVIDENCE, read_evidence
from gymc.store import gym_folder, run_folder
from gymc.store.files import sha256
from gymc.store.gym_folder import GymFolder
from gymc.store.hub import RepoType
from gymc.store.manifests import CARD
from gymc.store.run_folder import RunFolder, is_run


def repo_type_of(path: Path) -> RepoType:
    if not is_run(path) and not (path / gym_folder.MANIFEST).is_file():
        raise InputError(f"{path}: neither a gym nor a run. Give the folder that `gymc build` or `gymc train` wrote.")
    return "model" if is_run(path) else "dataset"


def files_to_publish(path: Path, sources: Sequence[str | Path]) -> dict[str, Path]:
    """The files that the folder's manifests list, and the source documents, by their names in the repository."""
    run = RunFolder(path) if is_run(path) else None
    gym = run.gym if run else GymFolder(path)
    files = {name: path / name for name in sorted(_run_files(run) if run else _gym_files(gym))}
    # PEFT, vLLM and the Hub look for an adapter and its tokenizer at the root. The run's own card stays there.
    at_root = {name.removeprefix("adapter/"): file for name, file in files.items() if name.startswith("adapter/")}
    return dict(sorted((at_root | files).items())) | _sources(gym, sources)


def _gym_files(gym: GymFolder) -> set[str]:
    return {gym_folder.MANIFEST, *gym.manifest.files}


def _run_files(run: RunFolder) -> set[str]:
    evidence = read_evidence(run)
    derived = {EVIDENCE, *evidence.files} if evidence else {CARD}
    return {run_folder.MANIFEST, *run.manifest.files, *derived, *(f"gym/{name}" for name in _gym_files(run.gym))}


def _sources(gym: GymFolder, named: Sequence[str | Path]) -> dict[str, Path]:
    known = {each.sha256: each.name for each in gym.manifest.sources}
    files: dict[str, Path] = {}
    for path in map(Path, named):
        if not path.is_file():
            raise InputError(f"{path}: not a file. Give --source each document that the gym was built from.")
        if (digest := sha256(path)) not in known:
            raise InputError(f"{path}: its hash is not that of a source of this gym. Give the file it was built from.")
        name = PurePosixPath(known[digest].replace("\\", "/")).name.lstrip(".") or digest
        files[f"source/{digest[:8]}-{name}" if f"source/{name}" in files else f"source/{name}"] = path
    return files
