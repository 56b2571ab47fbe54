"""Write the files of an export. Code is copied as it is, and all that comes from the gym is data."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Literal

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gymc.cards.escaping import escape
from gymc.evalgates.scorer_copy import PACKAGE, scorer_copy
from gymc.exports.frameworks import Framework
from gymc.exports.needs import Needs, weights_for
from gymc.exports.task_rows import Rows, rows_of
from gymc.gyms.protocol import Gym
from gymc.store.files import json_line, json_text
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
    """The builder's statement of the source's rights, which goes wherever the tasks do."""
    gym_sha256: str
    tasks: dict[Split, int]
    harness: bool
    needs_gymc: bool
    scorers: dict[str, str]
    """By family, the name, version and settings of what scores it, as a ledger has them."""
    weights: dict[str, dict[str, float]]
    """By family, the scorers whose weighted mean is its reward."""
    code: dict[str, str]
    """By pin, the copy of a user's file."""
    installed: tuple[str, ...]
    """The pins of a user's modules and the names of entry points, which must be installed where the export runs."""


def write_bundle(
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
    """Only numbers from the gym reach a command."""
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
