"""`gymc view`."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from gymc.api.ask import ask
from gymc.compiler.reading.sources import find_sources
from gymc.endpoints.client import Endpoint
from gymc.errors import InputError
from gymc.evaluation.asking import RULES_SHOWN, Answer, look_up
from gymc.store.files import sha256
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder
from gymc.workbench.catalog import Catalog, members
from gymc.workbench.documents import remember_documents
from gymc.workbench.server import Workbench
from gymc.workbench.views.asking import Answerers, Way

Viewed = GymFolder | RunFolder | str | Path


def view(
    *targets: Viewed,
    port: int | None = None,
    source: str | Path | Sequence[str | Path] = (),
    endpoint: str | Endpoint | None = None,
) -> Workbench:
    """Serve the workbench on loopback and return at once. Open its `url`, and `close` it when done.

    Each target is a gym, a run, an evaluation or a folder of them. `source` is a gym's PDF, where gymc cannot find it.
    A `port` of 0 is any that is free. The model at `endpoint` is offered in the Ask view.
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
    return Workbench(catalog, port, _answerers(Endpoint(endpoint) if isinstance(endpoint, str) else endpoint))


def _answerers(endpoint: Endpoint | None) -> Answerers:
    """The page offers them in this order."""
    loading = threading.Lock()

    def by_adapter(run: Path, question: str) -> Answer:
        with loading:  # Two tabs would hold two copies of the weights.
            return ask(run, question)

    answerers: dict[Way, Callable[[Path, str], Answer]] = {"adapter": by_adapter}
    if endpoint is not None:
        answerers["endpoint"] = lambda gym, question: ask(gym, question, endpoint=endpoint)
        answerers["rules"] = lambda gym, question: ask(gym, question, endpoint=endpoint, by_rules=True)
    answerers["passages"] = lambda gym, question: look_up(GymFolder(gym), [question], RULES_SHOWN)[0]
    return answerers


def _require_readable(catalog: Catalog) -> None:
    """Among several folders, the page says which are damaged and shows the rest."""
    if len(names := catalog.names) == 1:
        catalog.gym(names[0])
        for run in catalog.runs.values():
            run.folder()
