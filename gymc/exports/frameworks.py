"""The frameworks that a gym can be exported to. Each has its files in the folder of its name in `kits/`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gymc.errors import InputError
from gymc.exports.parquet import write_tables
from gymc.exports.task_rows import Rows


@dataclass(frozen=True)
class Framework:
    name: str
    title: str
    requirement: str
    """The releases that its kit was checked with."""
    has_episodes: bool
    """Whether its stable interface supports multi-turn episodes, and not only scoring one completion."""
    write_data: Callable[[Rows, Path], None] | None = None
    """For a framework that takes the tasks in a form of its own."""


FRAMEWORKS = {
    framework.name: framework
    for framework in (
        Framework("verl", "verl", "verl>=0.9,<0.10", has_episodes=False, write_data=write_tables),
        Framework("trl", "TRL", "trl[peft]>=1.20,<1.21", has_episodes=False),
        Framework("verifiers", "verifiers", "verifiers>=0.4,<0.5", has_episodes=True),
        Framework("inspect", "Inspect", "inspect-ai>=0.3,<0.4", has_episodes=True),
        Framework("openenv", "OpenEnv", "openenv>=0.10,<0.11", has_episodes=True),
        Framework("tinker", "tinker-cookbook", "tinker-cookbook>=0.6,<0.9", has_episodes=True),
    )
}


def framework_called(name: str) -> Framework:
    if name.lower() not in FRAMEWORKS:
        raise InputError(f"--to {name}: not a framework that gymc exports to. Choose from {', '.join(FRAMEWORKS)}.")
    return FRAMEWORKS[name.lower()]
