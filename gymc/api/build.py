"""`gymc build`."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gymc.cards.dataset import dataset_card
from gymc.compiler.compile import Compiled, compile_rulebook
from gymc.compiler.norms.spec import dump_spec, load_spec
from gymc.compiler.reading import Rulebook, read_rulebook
from gymc.config import BuildConfig
from gymc.decoding import decode
from gymc.errors import InputError
from gymc.progress import SILENT, Progress
from gymc.store.files import json_lines, json_text, sha256, write_text
from gymc.store.gym_folder import MANIFEST, SPEC, GymFolder, replacing, require_replaceable, split_file
from gymc.store.manifests import CARD, Counts, GymManifest, Source
from gymc.types.task import SPLITS
from gymc.version import __version__

PASSWORD_VARIABLE = "GYMC_PDF_PASSWORD"


def build(
    source: str | Path | Sequence[str | Path],
    out: str | Path | None = None,
    config: BuildConfig | None = None,
    *,
    password: str | None = None,
    progress: Progress = SILENT,
) -> GymFolder:
    """Compile a document, several, or a folder of them into a gym at `out`, by default `gyms/NAME`.

    The same sources and config give the same bytes. If the build fails, an earlier gym at `out` is untouched.
    If its `rules.yaml` was edited, the norms come from that file.
    """
    sources = [Path(source)] if isinstance(source, str | Path) else [Path(each) for each in source]
    if not sources:
        raise InputError("No source was given. Name a rulebook's file or folder.")
    config = config or BuildConfig()
    folder = Path(out) if out is not None else default_folder(sources[0])
    earlier = GymFolder(folder) if require_replaceable(folder) else None
    rulebook = read_rulebook(
        sources,
        pages=config.pages,
        label_pattern=config.label_pattern,
        language=config.language,
        password=password or os.environ.get(PASSWORD_VARIABLE),
        progress=progress,
    )
    spec = _corrections(earlier, rulebook) if earlier else None
    corrected = None if spec is None else load_spec(spec, rulebook.rules, str(folder / SPEC))
    compiled = compile_rulebook(rulebook, config, progress, corrected)
    with replacing(folder) as staging:
        _write(staging, rulebook, compiled, config, spec)
    if earlier and earlier.manifest.title != rulebook.title:
        progress.note(f"{folder} held the gym of {earlier.manifest.title}, which this build has replaced.")
    return GymFolder(folder)


def _corrections(earlier: GymFolder, rulebook: Rulebook) -> str | None:
    """The text of an edited rules.yaml. Its norms rest on the earlier rules, so those must not have changed."""
    if (data := earlier.edited_spec()) is None:
        return None
    path = earlier.path / SPEC
    if {rule.id: rule.text for rule in earlier.rules()} != {rule.id: rule.text for rule in rulebook.rules}:
        raise InputError(f"{path}: holds corrections to rules that have now changed. Give --out a new folder.")
    return decode(data, path)


def default_folder(source: Path) -> Path:
    return Path("gyms") / (re.sub(r"[^\w.]+", "-", source.resolve().stem).strip("-.") or "gym")


def _write(folder: Path, rulebook: Rulebook, compiled: Compiled, config: BuildConfig, spec: str | None) -> None:
    files = {
        "rules.jsonl": json_lines(rulebook.rules),
        SPEC: dump_spec(compiled.norms) if spec is None else spec,
        "audit.json": json_text(compiled.audit),
        **{split_file(split): json_lines(tasks) for split, tasks in compiled.splits.items()},
    }
    for name, text in files.items():
        write_text(folder / name, text)
    manifest = GymManifest(
        gymc_version=__version__,
        title=rulebook.title,
        language=rulebook.language,
        sources=tuple(Source(name=file.name, sha256=file.sha256, format=file.format) for file in rulebook.sources),
        config=config,
        counts=_counts(rulebook, compiled),
        norms_edited=spec is not None,
        files={name: sha256(folder / name) for name in files},
    )
    # The card is rendered from the files as stored, and only then has a hash of its own.
    write_text(folder / MANIFEST, json_text(manifest))
    write_text(folder / CARD, dataset_card(GymFolder(folder)))
    hashes = manifest.files | {CARD: sha256(folder / CARD)}
    write_text(folder / MANIFEST, json_text(manifest.model_copy(update={"files": hashes})))


def _counts(rulebook: Rulebook, compiled: Compiled) -> Counts:
    cells = Counter((task.family, split) for split, tasks in compiled.splits.items() for task in tasks)
    families = sorted({family for family, _ in cells}, key=lambda family: (family != "verdict", family))
    return Counts(
        rules=len(rulebook.rules),
        norms=len(compiled.norms),
        tasks=cells.total(),
        splits={split: len(compiled.splits[split]) for split in SPLITS},
        families={family: {split: cells[family, split] for split in SPLITS} for family in families},
    )
