"""`gymc publish`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from gymc.api.verify import Target, Verification, path_of, verification
from gymc.errors import GymcError, InputError
from gymc.evalgates.run_summary import EVIDENCE, read_evidence
from gymc.store import gym_folder, run_folder
from gymc.store.files import sha256
from gymc.store.gym_folder import GymFolder
from gymc.store.hub import RepoType, require_repo_id, upload
from gymc.store.manifests import CARD
from gymc.store.run_folder import RunFolder, is_run


@dataclass(frozen=True)
class Publication:
    repo: str
    repo_type: RepoType
    """`dataset` for a gym, `model` for a run."""
    public: bool
    files: dict[str, Path]
    """By their names in the repository."""
    verification: Verification
    url: str | None
    """None after a dry run."""


def publish(
    target: Target,
    repo: str,
    *,
    public: bool = False,
    dry_run: bool = False,
    source: str | Path | Sequence[str | Path] = (),
    endpoint: str | None = None,
) -> Publication:
    """Verify a gym or run, and upload the files that its manifests list to the Hub repository `OWNER/NAME`.

    `source` names source documents to upload too, each of which must have a hash that the gym records.
    A dry run makes no request. Raises GymcError, before any request, if the target does not verify.
    """
    path = path_of(target)
    if not is_run(path) and not (path / gym_folder.MANIFEST).is_file():
        raise InputError(f"{path}: neither a gym nor a run. Give the folder that `gymc build` or `gymc train` wrote.")
    require_repo_id(repo)
    if endpoint is not None and not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", endpoint):
        raise InputError("--endpoint: not a plain address. Give one such as https://hub.example.org.")
    found = verification(path)
    if found.difference:
        raise GymcError(f"Not published, as it does not verify. {found.difference}")
    run = RunFolder(path) if is_run(path) else None
    gym = run.gym if run else GymFolder(path)
    files = {name: path / name for name in sorted(_run_files(run) if run else _gym_files(gym))}
    files |= _sources(gym, [source] if isinstance(source, str | Path) else source)
    kind: RepoType = "model" if run else "dataset"
    message = f"Publish {found.kind} {found.sha256}"
    url = None if dry_run else upload(repo, kind, files, public=public, message=message, endpoint=endpoint)
    return Publication(repo, kind, public, files, found, url)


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
