"""Render the cards, the summary, the plots and the copy of the scorer again."""

from __future__ import annotations

from pathlib import Path

from gymc.cards.dataset_card import dataset_card
from gymc.cards.render import Template, card_version, stored_template
from gymc.evalgates.run_summary import SUMMARY, Evidence, RunSummary, Totals, summarise
from gymc.evalgates.scorer_copy import SCORER, scorer_copy
from gymc.store.files import read_model
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import CARD, TEMPLATE
from gymc.store.run_folder import RunFolder
from gymc.verification.checklist import Checklist, Mismatch
from gymc.verification.derived import hashes, pages_of


def render_gym(folder: GymFolder, checklist: Checklist) -> None:
    path, manifest = folder.path, folder.manifest
    if checklist.has("dataset card", path / CARD, manifest, card_version((path / CARD).read_bytes())):
        _require_text(path / CARD, dataset_card(folder, _template(path, manifest.files, checklist)))
        checklist.reproduced.append(f"every line of {path / CARD}")


def render_run(run: RunFolder, evidence: Evidence, totals: Totals, checklist: Checklist) -> None:
    path, summary = run.path, summarise(run, totals)
    if checklist.has("summary", path / SUMMARY, evidence):
        checklist.compare(path / SUMMARY, read_model(RunSummary, path / SUMMARY), summary, "the records give")
        checklist.reproduced.append(f"{SUMMARY}, with the checkpoints' hashes")
    if checklist.has("model card", path / CARD, evidence, card_version((path / CARD).read_bytes())):
        for name, text in pages_of(run, summary, _template(path, evidence.files, checklist)).items():
            _require_text(path / name, text)
        checklist.reproduced.append(f"every line of {path / CARD}, its plots and the report")
    ours = hashes({f"{SCORER}/{name}": text for name, text in scorer_copy().items()})
    theirs = {name: value for name, value in evidence.files.items() if name.startswith(f"{SCORER}/")}
    if first := min((name for name in ours | theirs if ours.get(name) != theirs.get(name)), default=None):
        theirs_is = f"is said to be gymc {run.manifest.gymc_version}'s, and differs from this one's"
        checklist.skip(path / SCORER, f"{theirs_is}, first in {first}. Read it before you run it.")
    else:
        checklist.reproduced.append("the copy of the scorer, which was compared and not run")


def _template(folder: Path, listed: dict[str, str], checklist: Checklist) -> Template | None:
    if TEMPLATE not in listed:
        return None
    checklist.skip(folder / TEMPLATE, "the card follows from this template, but its words are its author's own.")
    return stored_template(folder)


def _require_text(path: Path, expected: str) -> None:
    stored = path.read_bytes().split(b"\n") if path.is_file() else []
    if stored != (lines := expected.encode().split(b"\n")):
        same = (number for number, pair in enumerate(zip(stored, lines, strict=False)) if pair[0] != pair[1])
        raise Mismatch(f"{path}: line {next(same, min(len(stored), len(lines))) + 1} is not what the records give.")
