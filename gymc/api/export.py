"""`gymc export`."""

from __future__ import annotations

from pathlib import Path

from gymc.exports.bundle import Export as Export
from gymc.exports.bundle import write_export
from gymc.exports.frameworks import framework_called
from gymc.store.gym_folder import GymFolder


def export(gym: GymFolder | str | Path, to: str, out: str | Path, *, harness: bool = False) -> Export:
    """Write the gym as the framework `to` takes it, with the rewards of `gymc score`. Uploads nothing.

    `out` must be new or empty, and gets the whole export or nothing. `harness` puts the tasks in the agent harness.
    """
    framework = framework_called(to)
    return write_export(gym if isinstance(gym, GymFolder) else GymFolder(gym), framework, Path(out), harness=harness)
