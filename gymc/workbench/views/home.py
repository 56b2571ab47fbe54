"""Everything that is open, with a stamp of each, by which the page knows when to look again."""

from __future__ import annotations

import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gymc.compiler.authoring.draft_file import DRAFTS
from gymc.errors import GymcError, InputError
from gymc.evalgates.evaluation_folder import RECORD
from gymc.store.gym_folder import EXAMS, MANIFEST, SPEC
from gymc.store.replacement import AUTHORED
from gymc.store.reviews import REVIEWS
from gymc.types.gate import EXAM
from gymc.workbench.catalog import Catalog
from gymc.workbench.safe_reads import stamp
from gymc.workbench.views import View
from gymc.workbench.views.evaluations import evaluation_entry


def contents(catalog: Catalog) -> View:
    catalog.look()
    gyms, runs = catalog.gyms, catalog.runs
    return {
        "gyms": [_entry(_gym, catalog, name) for name in gyms],
        "runs": [_entry(_run, catalog, name) for name in runs],
        "evaluations": [_entry(_evaluation, catalog, name) for name in catalog.evaluations],
    }


def _entry(describe: Callable[[Catalog, str], View], catalog: Catalog, name: str) -> View:
    """One folder that is damaged or gone leaves the others open."""
    try:
        return {"name": name, "gym": _about(catalog, name)} | describe(catalog, name)
    except (GymcError, OSError) as error:
        return {"name": name, "problem": str(error).encode(errors="replace").decode()}


def _about(catalog: Catalog, name: str) -> View:
    manifest = catalog.gym(name).manifest
    return {
        "title": manifest.title,
        "kind": manifest.kind,
        "counts": manifest.counts,
        "has_drafts": AUTHORED + DRAFTS in manifest.files,
        "language": manifest.language,
        "exams": [EXAM + Path(file).stem for file in sorted(manifest.files) if file.startswith(EXAMS)],
        "takes_reviews": catalog.takes_reviews(name),
    }


def _gym(catalog: Catalog, name: str) -> View:
    gym = catalog.gym(name)
    entry = {"stamp": stamp(gym.path / file for file in (MANIFEST, SPEC, REVIEWS, AUTHORED + DRAFTS)), "pending": None}
    with suppress(InputError):  # The views that need the reviews say what is wrong with them.
        if dropped := gym.dropped():
            command = shlex.join(["gymc", "build", str(gym.path / SPEC), "--out", str(gym.path)])
            return entry | {
                "pending": {"tasks": len(dropped), "command": command if SPEC in gym.manifest.files else None}
            }
    return entry


def _evaluation(catalog: Catalog, name: str) -> View:
    evaluation = catalog.evaluation(name)
    return {"stamp": stamp([evaluation.path / RECORD]), "home": catalog.gym_of(name)} | evaluation_entry(evaluation)


def _run(catalog: Catalog, name: str) -> View:
    run = catalog.run(name)
    mark, manifest = run.stamp, run.folder().manifest
    last = next((gate for gate in reversed(run.gates()) if gate.split == "holdout"), None)
    return {
        "stamp": mark,
        "home": catalog.gym_of(name),
        "status": manifest.status,
        "model": manifest.model.name,
        "idle_seconds": max(0, round(time.time() - run.last_written)),
        "last": last and last.model_dump(include={"checkpoint", "outcome", "overall", "recall_only"}),
    }
