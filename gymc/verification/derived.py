"""Write the files that are derived from a folder's records: cards, plots, the summary and `evidence.json`."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from gymc.cards.dataset_card import dataset_card
from gymc.cards.model_card import model_card
from gymc.cards.plots import plots
from gymc.cards.render import Template, stored_template
from gymc.errors import InputError
from gymc.evalgates.ledger import ledger_rows
from gymc.evalgates.run_summary import EVIDENCE, SUMMARY, Evidence, RunSummary, Totals, read_evidence, summarise
from gymc.evalgates.scorer_copy import SCORER, scorer_copy
from gymc.progress import SILENT, Progress
from gymc.store import gym_folder
from gymc.store.files import changed_files, json_text, sha256, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import CARD, TEMPLATE
from gymc.store.run_folder import LEDGER, MANIFEST, RunFolder
from gymc.version import __version__
from gymc.workbench.report import REPORT, report_html


def write_evidence(run: RunFolder, progress: Progress = SILENT) -> None:
    """Write whatever is derived from a finished run's records, unless it is there and up to date.

    If this is killed midway, the records are untouched and another call finishes the work.
    """
    earlier = _earlier(run)
    whole = earlier and _is_of(earlier, run) and all((run.path / name).is_file() for name in earlier.files)
    if run.manifest.format_version > 1 and not whole:
        derive_run(run, Totals(ledger_rows(run.path / LEDGER)), stored_template(run.path), progress)


def _earlier(run: RunFolder) -> Evidence | None:
    with suppress(InputError):
        return read_evidence(run)
    return None


def _is_of(evidence: Evidence, run: RunFolder) -> bool:
    return evidence.run_sha256 == sha256(run.path / MANIFEST)


def pages_of(run: RunFolder, summary: RunSummary, template: Template | None) -> dict[str, str]:
    return {CARD: model_card(run, summary, template), **plots(run), REPORT: report_html(run)}


def derive_run(run: RunFolder, totals: Totals, template: Template | None, progress: Progress) -> None:
    summary, earlier = summarise(run, totals), _earlier(run)
    texts = {SUMMARY: json_text(summary), **pages_of(run, summary, template), **_template_file(template)}
    known = earlier.files if earlier else {}
    # The copy that came with these very records is of the scorer that wrote them, which this gymc may no longer have.
    kept = {n: v for n, v in known.items() if n.startswith(f"{SCORER}/")} if earlier and _is_of(earlier, run) else {}
    if not kept or changed_files(run.path, kept):
        kept, texts = {}, texts | {f"{SCORER}/{name}": text for name, text in scorer_copy().items()}
    _replace(run.path, texts, {name: value for name, value in known.items() if name not in kept}, progress)
    files = dict(sorted((kept | hashes(texts)).items()))
    evidence = Evidence(gymc_version=__version__, run_sha256=summary.run_sha256, files=files)
    write_text(run.path / EVIDENCE, json_text(evidence))


def write_dataset_card(gym: GymFolder, template: Template | None, progress: Progress) -> None:
    known, records = gym.manifest.card_files, gym.manifest.contents
    texts = _template_file(template)
    # The card is written from the manifest, so that comes first.
    gym.manifest = gym.manifest.model_copy(update={"files": records | hashes(texts)})
    texts[CARD] = dataset_card(gym, template)
    _replace(gym.path, texts, known, progress)
    manifest = gym.manifest.model_copy(update={"files": records | hashes(texts)})
    write_text(gym.path / gym_folder.MANIFEST, json_text(manifest))


def _template_file(template: Template | None) -> dict[str, str]:
    return {TEMPLATE: template.source} if template else {}


def hashes(texts: Mapping[str, str]) -> dict[str, str]:
    return {name: hashlib.sha256(text.encode()).hexdigest() for name, text in texts.items()}


def _replace(folder: Path, texts: Mapping[str, str], known: Mapping[str, str], progress: Progress) -> None:
    """Put `texts` in place of the files that were `known`. A card or a template that a person edited is set aside."""
    new = hashes(texts)
    for name in (CARD, TEMPLATE):
        if (file := folder / name).is_file() and sha256(file) not in (known.get(name), new.get(name)):
            aside = next(path for n in count(1) if not (path := folder / f"edited-{n}.{name}").exists())
            shutil.copyfile(file, aside)
            progress.note(f"{file} had been edited. It is kept as {aside}.")
    for name, text in texts.items():
        write_text(folder / name, text)
    for name in {*known, TEMPLATE} - texts.keys():
        if name == TEMPLATE or name.startswith((f"{SCORER}/", "plots/")):
            (folder / name).unlink(missing_ok=True)
