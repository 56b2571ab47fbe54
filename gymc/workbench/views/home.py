"""Everything that is open, with a stamp of each, by which the page knows when to look again."""

from __future__ import annotations

import time
from collections.abc import Callable

from gymc.errors import InputError
from gymc.store.gym_folder import MANIFEST, SPEC
from gymc.store.reviews import REVIEWS
from gymc.workbench.catalog import Catalog
from gymc.workbench.safe_reads import stamp
from gymc.workbench.views import View


def contents(shelf: Catalog) -> View:
    shelf.look()
    gyms, runs = shelf.gyms, shelf.runs
    return {
        "gyms": [_entry(_gym, shelf, name) for name in gyms],
        "runs": [_entry(_run, shelf, name) for name in runs],
    }


def _entry(describe: Callable[[Catalog, str], View], shelf: Catalog, name: str) -> View:
    """One folder that is damaged or gone leaves the others open."""
    try:
        return {"name": name, "gym": _about(shelf, name)} | describe(shelf, name)
    except (InputError, OSError) as error:
        return {"name": name, "problem": str(error).encode(errors="replace").decode()}


def _about(shelf: Catalog, name: str) -> View:
    manifest = shelf.gym(name).manifest
    return {
        "title": manifest.title,
        "kind": manifest.kind,
        "counts": manifest.counts,
        "takes_reviews": shelf.takes_reviews(name),
    }


def _gym(shelf: Catalog, name: str) -> View:
    return {"stamp": stamp(shelf.gym(name).path / file for file in (MANIFEST, SPEC, REVIEWS))}


def _run(shelf: Catalog, name: str) -> View:
    run = shelf.run(name)
    mark, manifest = run.stamp, run.folder().manifest
    last = next((gate for gate in reversed(run.gates()) if gate.split == "holdout"), None)
    return {
        "stamp": mark,
        "home": shelf.gym_of(name),
        "status": manifest.status,
        "model": manifest.model.name,
        "idle_seconds": max(0, round(time.time() - run.last_written)),
        "last": last and last.model_dump(include={"checkpoint", "outcome", "overall"}),
    }
