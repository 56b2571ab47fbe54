"""`gymc build`."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gymc.cards.dataset import dataset_card
from gymc.compiler.compile import Compiled, compile_rulebook
from gymc.compiler.norms.spec import dump_spec
from gymc.compiler.reading import Rulebook, read_rulebook
from gymc.config import BuildConfig
from gymc.errors import InputError
from gymc.progress import SILENT, Progress
from gymc.store.files import json_lines, json_text, sha256, write_text
from gymc.store.gym_folder import MANIFEST, GymFolder, replacing, require_replaceable, split_file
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
    """
    sources = [Path(source)] if isinstance(source, str | Path) else [Path(each) for each in source]
    if not sources:
        raise InputError("No source was given. Name a rulebook's file or folder.")
    config = config or BuildConfig()
    folder = Path(out) if out is not None else default_folder(sources[0])
    require_replaceable(folder)
    rulebook = read_rulebook(
        sources,
        pages=config.pages,
        label_pattern=config.label_pattern,
        language=config.language,
        password=password or os.environ.get(PASSWORD_VARIABLE),
        progress=progress,
    )
    compiled = compile_rulebook(rulebook, config, progress)
    with replacing(folder) as staging:
        _write(staging, rulebook, compiled, config)
    return GymFolder(folder)


def default_folder(source: Path) -> Path:
    return Path("gyms") / (re.sub(r"[^\w.]+", "-", source.resolve().stem).strip("-.") or "gym")


def _write(folder: Path, rulebook: Rulebook, compiled: Compiled, config: BuildConfig) -> None:
    files = {
        "rules.jsonl": json_lines(rulebook.rules),
        "rules.yaml": dump_spec(compiled.norms),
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
