"""A run's records, and all that is derived from them."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path

from gymc.cards.model_card import model_card
from gymc.cards.plots import plots
from gymc.cards.render import stored_template
from gymc.evalgates import run_summary
from gymc.evalgates.run_summary import EVIDENCE, SUMMARY, RunSummary, Totals, read_evidence, summarise
from gymc.evalgates.sample import GATED
from gymc.evalgates.scorer_copy import SCORER, scorer_copy
from gymc.gyms.kinds import open_gym
from gymc.store.files import read_model, sha256
from gymc.store.manifests import CARD, TEMPLATE, RunManifest
from gymc.store.run_folder import CONFIG, LEDGER, MANIFEST, METRICS, RunFolder, gate_file
from gymc.verification.check_gates import is_current_gate, require_consistent
from gymc.verification.check_gym import check_card, check_gym, playable
from gymc.verification.check_steps import Course
from gymc.verification.checklist import (
    Checklist,
    Mismatch,
    require_hashes,
    require_listed,
    require_no_strays,
    require_same,
    require_text,
)
from gymc.verification.rejudge import gate_differences
from gymc.verification.replay import Replay
from gymc.version import __version__
from gymc.workbench.report import REPORT, report_html

ADAPTER_FILES = ("adapter_config.json", "adapter_model.safetensors")


def check_records(run: RunFolder, checklist: Checklist) -> Totals:
    """All that training wrote."""
    manifest, folder, path = run.manifest, run.gym, run.path
    if manifest.status == "unfinished":
        raise Mismatch(f"{path}: the run is unfinished. Go on with `gymc train --resume`.")
    require_listed(path / MANIFEST, manifest.files, CONFIG, LEDGER, METRICS, "gym/gym.json")
    require_hashes(path, manifest.files)
    check_gym(folder, checklist)
    if folder.manifest.sha256 != manifest.gym_sha256:
        raise Mismatch(f"{folder.path}: is not the gym that the run was trained on.")

    version, newest = manifest.format_version, RunManifest.model_fields["format_version"].default
    first = max(folder.manifest.format_version, 2 if (path / EVIDENCE).exists() else 1)
    exact = checklist.is_current(
        "trainer's choice of tasks", path / LEDGER, stored=version, current=newest, first=first
    )
    gates = [gate for split in GATED for gate in run.gates(split)]
    if len({gate.format_version for gate in gates}) != 1:
        raise Mismatch(f"{path / 'gates'}: its results are missing, or are not all of one version.")
    exact &= is_current_gate(gates[0], path / "gates", version, checklist)

    gym = playable(folder, checklist, lambda folder: open_gym(folder, harness=run.config.harness))
    replay = Replay(path / LEDGER, gym, folder.tasks_by_id, version)
    course = Course(run, folder, replay, exact=exact)
    at_gates = course.walk()
    checklist.recomputed.append(f"the chain and the order of the ledger's {course.totals.episodes.total():,} rows")
    replay.report(checklist)
    checklist.recomputed.append("the metrics that the ledger decides, such as each step's reward")
    if exact and gym and replay.is_whole:
        for difference in gate_differences(run, at_gates, gym):
            raise Mismatch(difference)
        checklist.recomputed.append(f"every figure and check of {len(gates)} gates")
    else:
        for gate in gates:
            file = path / gate_file(gate.checkpoint, gate.split)
            require_consistent(file, gate, at_gates.get((gate.checkpoint, gate.split), ()))
        checklist.not_recomputed.append(f"{path / 'gates'}: their intervals, baselines and checks. Their means agree.")
    _check_weights(run)
    return course.totals


def _check_weights(run: RunFolder) -> None:
    files, config, path = run.manifest.files, run.config, run.path
    folders = [*(f"checkpoints/{checkpoint.name}" for checkpoint in run.manifest.checkpoints), "adapter"]
    require_listed(path / MANIFEST, files, *(f"{folder}/{name}" for folder in folders for name in ADAPTER_FILES))
    require_no_strays(path, "adapter", files)
    for name in ADAPTER_FILES:
        if files[f"adapter/{name}"] != files[f"{folders[-2]}/{name}"]:
            raise Mismatch(f"{path / 'adapter' / name}: is not that of the last checkpoint, which the gate judged.")
    shape = {"r": config.lora_rank, "lora_alpha": config.lora_alpha}
    for file in (path / folder / ADAPTER_FILES[0] for folder in folders):
        stored = _json_object(file)
        require_same(file, {name: stored.get(name) for name in shape}, shape, f"{CONFIG} gives")


def _json_object(path: Path) -> dict[str, object]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError, RecursionError):
        raise Mismatch(f"{path}: is not a JSON object.") from None


def check_derived(run: RunFolder, totals: Totals, checklist: Checklist) -> None:
    """All that `write_evidence` wrote."""
    path, version, stored = run.path, run.manifest.format_version, read_evidence(run)
    if stored is None and version > 1:
        raise Mismatch(f"{path / EVIDENCE}: missing. If training was killed as it ended, `gymc card` writes it.")
    if stored is None:  # Format 1 had a card, which no manifest listed, and nothing else.
        check_card(path, {}, version, lambda: model_card(run, summarise(run, totals)), checklist)
        checklist.not_recomputed.append(f"{path / CARD}: a run in format 1 has no hash of its card either.")
        return
    if stored.run_sha256 != sha256(path / MANIFEST):
        raise Mismatch(f"{path / MANIFEST}: is not the file from which {EVIDENCE} and the card were derived.")
    require_listed(path / EVIDENCE, stored.files, SUMMARY, CARD, f"{SCORER}/rescore.py")
    require_hashes(path, stored.files)
    require_no_strays(path, SCORER, stored.files)

    summary, written = summarise(run, totals), read_model(RunSummary, path / SUMMARY)
    if checklist.is_current(
        "summary", path / SUMMARY, stored=written.format_version, current=run_summary.VERSION, first=2
    ):
        require_same(
            path / SUMMARY, written.model_dump(mode="json"), summary.model_dump(mode="json"), "the records give"
        )
        checklist.recomputed.append(f"{SUMMARY}, with the checkpoints' hashes")
    template = stored_template(path) if TEMPLATE in stored.files else None
    if check_card(path, stored.files, version, lambda: model_card(run, summary, template), checklist):
        drawn = plots(run)
        require_listed(path / EVIDENCE, stored.files, *drawn)
        for name, text in drawn.items():
            require_text(path / name, text, "the records give")
        checklist.recomputed.append(f"its {len(drawn)} plots")
    else:
        checklist.not_recomputed.append(f"{path / 'plots'}: drawn for that card.")

    if REPORT in stored.files:
        report = report_html(run)
        if stored.gymc_version == __version__ or (path / REPORT).read_bytes() == report.encode():
            require_text(path / REPORT, report, "the records give")
            checklist.recomputed.append(REPORT)
        else:
            checklist.not_recomputed.append(f"{path / REPORT}: written by gymc {stored.gymc_version}.")

    ours = {f"{SCORER}/{name}": hashlib.sha256(text.encode()).hexdigest() for name, text in scorer_copy().items()}
    theirs = {name: value for name, value in stored.files.items() if name.startswith(f"{SCORER}/")}
    if differing := sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name)):
        checklist.not_recomputed.append(
            f"{path / SCORER}: differs from this gymc's copy, first in {differing[0]}. Read it before you run it."
        )
    else:
        checklist.recomputed.append("the copy of the scorer, which was compared and not run")
