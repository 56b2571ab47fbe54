"""Write the files of an export. Code is copied as it is, and all that comes from the gym is data."""

from __future__ import annotations

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gymc.cards.escaping import escape
from gymc.errors import InputError
from gymc.evalgates.scorer_copy import PACKAGE, scorer_copy
from gymc.exports.frameworks import FRAMEWORKS, Framework
from gymc.exports.needs import ONE_REPLY, Needs, needs_of, weights_for
from gymc.exports.task_rows import Rows, rows_of
from gymc.gyms.kinds import open_gym
from gymc.gyms.protocol import Gym
from gymc.store.files import json_line, json_text, require_vacant
from gymc.store.gym_folder import MANIFEST, GymFolder, split_file
from gymc.types.frozen import Frozen
from gymc.types.task import Split
from gymc.version import __version__

KITS = Path(__file__).with_name("kits")


class ExportManifest(Frozen):
    """`export.json`."""

    format_version: Literal[2] = 2
    gymc_version: str
    framework: str
    title: str
    rights: str | None
    """The source's licence or copyright statement, as given to `gymc build`."""
    gym_sha256: str
    tasks: dict[Split, int]
    harness: bool
    needs_gymc: bool
    scorers: dict[str, str]
    """For each task family, its scorer's name, version and settings."""
    weights: dict[str, dict[str, float]]
    """By family, the scorers whose weighted mean is its reward."""
    code: dict[str, str]
    """The path of each copied user file, keyed by its pin, `FILE.py:NAME#HASH`."""
    installed: tuple[str, ...]
    """The pins of a user's modules and the names of entry points, which must be installed where the export runs."""


@dataclass(frozen=True)
class Export:
    path: Path
    framework: str
    tasks: dict[Split, int]
    needs_gymc: bool
    """It plays episodes or runs the user's code, for which gymc must be installed beside the framework."""
    code: tuple[str, ...]
    """The copies of the user's own Python files, inside `path`."""


def write_export(folder: GymFolder, framework: Framework, out: Path, *, harness: bool) -> Export:
    """Builds the export in a temporary folder and then moves it, so that `out` gets all of it or nothing."""
    folder.require_intact()
    if out.is_symlink() and not out.exists():
        raise InputError(f"{out}: is a broken link. Give --out a new folder.")
    require_vacant(out)
    if not folder.tasks_by_id:
        raise InputError(f"{folder.path}: has no tasks to export. Build it from a source that gives some.")
    played = open_gym(folder, harness=harness)
    needs = needs_of(folder, played)
    if needs.episodes and not framework.has_episodes:
        raise InputError(_refusal(folder, framework, harness))
    target = out.resolve()
    home = target if target.exists() else target.parent
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".gymc-export.", dir=home) as work:
        new = Path(work, "new")
        new.mkdir()
        manifest = _write_files(new, folder, played, framework, needs, harness=harness)
        if home == target:  # It may be the current folder or a mount, and neither can be swapped for another.
            for entry in list(new.iterdir()):
                entry.rename(target / entry.name)
        else:
            new.rename(target)
    return Export(out, framework.name, manifest.tasks, needs.gymc, tuple(sorted({*manifest.code.values()})))


def _refusal(folder: GymFolder, framework: Framework, harness: bool) -> str:
    *others, last = (name for name, other in FRAMEWORKS.items() if other.has_episodes)
    flags = ONE_REPLY.get(folder.manifest.kind)
    cure = ", or leave out --harness" if harness else f", or build it with {flags}" if flags else ""
    return (
        f"{folder.path}: has tools or several turns, and a {framework.title} reward function scores one completion."
        f" Export it to {', '.join(others)} or {last}{cure}."
    )


def _write_files(
    out: Path, folder: GymFolder, gym: Gym, framework: Framework, needs: Needs, *, harness: bool
) -> ExportManifest:
    """Fills the empty folder `out`."""
    rows = rows_of(folder, gym)
    examples = {task.family: task for task in folder.tasks_by_id.values()}
    manifest = ExportManifest(
        gymc_version=__version__,
        framework=framework.name,
        title=folder.manifest.title,
        rights=folder.manifest.config.rights,
        gym_sha256=folder.manifest.sha256,
        tasks={split: len(own) for split, own in rows.items()},
        harness=harness,
        needs_gymc=needs.gymc,
        scorers={family: gym.scorer(examples[family]) for family in sorted(examples)},
        weights={family: weights_for(folder, family) for family in sorted(examples)},
        code={pin: f"code/{pin.rpartition('#')[2]}/{file.name}" for pin, file in needs.files.items()},
        installed=needs.packages,
    )
    texts = {split_file(split): "".join(map(json_line, own)) for split, own in rows.items()}
    texts |= {"export.json": json_text(manifest), "README.md": _readme(manifest, framework, needs, rows)}
    kits = ("common", "with_gymc" if needs.gymc else "standalone", framework.name)
    copies = {file.name: file for kit in kits for file in (KITS / kit).glob("*.py")}
    if needs.gymc:
        copies |= {f"gym/{name}": folder.path / name for name in (MANIFEST, *folder.manifest.contents)}
        copies |= {manifest.code[pin]: file for pin, file in needs.files.items()}
    else:
        texts |= {name: text for name, text in scorer_copy().items() if name.startswith(PACKAGE)}
    for name in (*texts, *copies):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (out / name).write_bytes(text.encode())
    for name, file in copies.items():
        shutil.copyfile(file, out / name)
    if framework.write_data:
        framework.write_data(rows, out)
    return manifest


def _readme(manifest: ExportManifest, framework: Framework, needs: Needs, rows: Rows) -> str:
    """The export's README. No text from the gym goes into its shell commands, only numbers."""
    templates = Environment(
        loader=FileSystemLoader(KITS),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    longest = max(sum(len(m["content"].encode()) for m in row["prompt"]) for own in rows.values() for row in own)
    return templates.get_template(f"{framework.name}/README.md.j2").render(
        heading=escape(manifest.title).strip(),
        rights=escape(manifest.rights or "").strip(),
        export=manifest,
        framework=framework,
        needs=needs,
        # No token is shorter than a byte, and the rest is room for a chat template.
        prompt_tokens=(longest // 256 + 2) * 256,
    )
