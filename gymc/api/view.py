"""`gymc view`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from gymc.compiler.reading.sources import find_sources
from gymc.errors import InputError
from gymc.store.files import sha256
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder
from gymc.workbench.catalog import Catalog, members
from gymc.workbench.documents import remember_documents
from gymc.workbench.server import Workbench

Viewed = GymFolder | RunFolder | str | Path


def view(*targets: Viewed, port: int | None = None, source: str | Path | Sequence[str | Path] = ()) -> Workbench:
    """Serve the workbench on loopback and return at once. Open its `url`, and `close` it when done.

    Each target is a gym, a run, an evaluation or a folder of them. `source` is a gym's PDF, where gymc cannot find it.
    A `port` of 0 is any that is free.
    """
    folders = [each.path if isinstance(each, GymFolder | RunFolder) else Path(each) for each in targets]
    if not any(map(members, folders)) or not all(folder.is_dir() for folder in folders):
        folder = next((folder for folder in folders if not folder.is_dir()), folders[0] if folders else "Nothing")
        raise InputError(
            f"{folder}: neither a gym, a run nor a folder of them. Give what `gymc build` or `gymc train` wrote."
        )
    named = [Path(source)] if isinstance(source, str | Path) else [Path(each) for each in source]
    documents = {path: [found.path for found in find_sources([path])] for path in named}
    catalog = Catalog(folders, [file for files in documents.values() for file in files])
    _require_readable(catalog)
    if documents:
        hashes = {each.sha256 for name in catalog.names for each in catalog.gym(name).manifest.sources}
        for path, files in documents.items():
            if hashes.isdisjoint(map(sha256, files)):
                raise InputError(f"--source {path}: no open gym was built from it. Give the very file, unchanged.")
        remember_documents(named)
    return Workbench(catalog, port)


def _require_readable(catalog: Catalog) -> None:
    """Among several folders, the page says which are damaged and shows the rest."""
    if len(names := catalog.names) == 1:
        catalog.gym(names[0])
        for run in catalog.runs.values():
            run.folder()
