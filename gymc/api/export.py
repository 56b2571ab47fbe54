"""`gymc export`."""

from __future__ import annotations

import tempfile
from dataclasses import dataclass
from pathlib import Path

from gymc.errors import InputError
from gymc.exports.bundle import write_bundle
from gymc.exports.frameworks import FRAMEWORKS, Framework, framework_called
from gymc.exports.needs import ONE_REPLY, needs_of
from gymc.gyms.kinds import open_gym
from gymc.store.files import require_vacant
from gymc.store.gym_folder import GymFolder
from gymc.types.task import Split


@dataclass(frozen=True)
class Export:
    path: Path
    framework: str
    tasks: dict[Split, int]
    needs_gymc: bool
    """It plays episodes or runs the user's code, for which gymc must be installed beside the framework."""
    code: tuple[str, ...]
    """The copies of the user's own Python files, inside `path`."""


def export(gym: GymFolder | str | Path, to: str, out: str | Path, *, harness: bool = False) -> Export:
    """Write the gym as the framework `to` takes it, with the rewards of `gymc score`. Uploads nothing.

    `out` must be new or empty, and gets the whole export or nothing. `harness` puts the tasks in the agent harness.
    """
    framework, out = framework_called(to), Path(out)
    folder = gym if isinstance(gym, GymFolder) else GymFolder(gym)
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
        manifest = write_bundle(new, folder, played, framework, needs, harness=harness)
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
