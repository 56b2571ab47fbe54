"""`gymc publish`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gymc.api.verify import Target, Verification, path_of, verification
from gymc.errors import GymcError
from gymc.exports.publishing import files_to_publish, repo_type_of
from gymc.store.gym_folder import GymFolder
from gymc.store.hub import RepoType, require_destination, upload
from gymc.store.run_folder import is_run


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
    kind = repo_type_of(path)
    require_destination(repo, endpoint)
    if not is_run(path):
        GymFolder(path).require_reviews_applied()
    found = verification(path)
    if found.difference:
        raise GymcError(f"Not published, as it does not verify. {found.difference}")
    files = files_to_publish(path, [source] if isinstance(source, str | Path) else source)
    message = f"Publish {found.kind} {found.sha256}"
    url = None if dry_run else upload(repo, kind, files, public=public, message=message, endpoint=endpoint)
    return Publication(repo, kind, public, files, found, url)
