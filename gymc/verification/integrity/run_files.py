"""A run's hashes and weights, and the hashes of what was derived from them."""

from __future__ import annotations

from pydantic import BaseModel

from gymc.evalgates.run_summary import EVIDENCE, SUMMARY, Evidence, read_evidence
from gymc.evalgates.scorer_copy import SCORER
from gymc.store.files import read_model, sha256
from gymc.store.manifests import CARD
from gymc.store.run_folder import CONFIG, LEDGER, MANIFEST, METRICS, RunFolder
from gymc.verification.checklist import Mismatch, require_files, require_same

ADAPTER_FILES = ("adapter_config.json", "adapter_model.safetensors")


class _AdapterShape(BaseModel):
    r: int
    lora_alpha: float


def intact_run(run: RunFolder) -> None:
    manifest, files, path = run.manifest, run.manifest.files, run.path
    if manifest.status == "unfinished" or not manifest.checkpoints:
        raise Mismatch(f"{path}: the run is unfinished. Go on with `gymc train --resume`.")
    folders = [*(f"checkpoints/{checkpoint.name}" for checkpoint in manifest.checkpoints), "adapter"]
    weights = (f"{folder}/{name}" for folder in folders for name in ADAPTER_FILES)
    needed = (CONFIG, LEDGER, METRICS, "gym/gym.json", *weights)
    require_files(path / MANIFEST, files, *needed, closed=("adapter", "gates"))
    for name in ADAPTER_FILES:
        if files[f"adapter/{name}"] != files[f"{folders[-2]}/{name}"]:
            raise Mismatch(f"{path / 'adapter' / name}: is not that of the last checkpoint, which the gate judged.")
    # A published run has a copy of its adapter at the root, where PEFT looks.
    for name in {"adapter_model.bin", *(n.partition("/")[2] for n in files if n.startswith("adapter/"))} - {CARD}:
        if (path / name).exists() and sha256(path / name) != files.get(f"adapter/{name}"):
            raise Mismatch(f"{path / name}: is not the adapter that the gate judged.")
    shape = _AdapterShape(r=run.config.lora_rank, lora_alpha=run.config.lora_alpha)
    for file in (path / folder / ADAPTER_FILES[0] for folder in folders):
        require_same(file, read_model(_AdapterShape, file), shape, f"{CONFIG} gives")


def intact_evidence(run: RunFolder) -> Evidence | None:
    """None in format 1, which had none."""
    if evidence := read_evidence(run):
        if evidence.run_sha256 != sha256(run.path / MANIFEST):
            raise Mismatch(f"{run.path / MANIFEST}: is not the file from which {EVIDENCE} and the card were derived.")
        require_files(run.path / EVIDENCE, evidence.files, SUMMARY, CARD, f"{SCORER}/rescore.py", closed=(SCORER,))
    elif run.manifest.format_version > 1:
        raise Mismatch(f"{run.path / EVIDENCE}: missing. If training was killed as it ended, `gymc card` writes it.")
    return evidence
