"""The version of each component whose output is stored. It imports nothing, so that any layer may read it.

A row names the release that introduced each version, from version 1. When the same input comes to give another output,
append the coming release to the row. Folders written before then keep their integrity, and name the release to use.
"""

VERSIONS: dict[str, tuple[str, ...]] = {
    "split audit": ("0.1.0", "0.2.0"),  # Coverage, linkage and leakage.
    "reward audit": ("0.2.0", "0.3.0"),  # Its limits. Each trial records what it played, so plays may change freely.
    "gyms": ("0.1.0",),  # What a gym says back in an episode, and which scorer a family has.
    "schedule": ("0.1.0", "0.2.0"),  # A run's stages and learning rates.
    "gates": ("0.1.0", "0.2.0", "0.3.0"),  # Their tasks, baselines, shortcuts, intervals and checks.
    "summary": ("0.2.0", "0.3.0"),
    "dataset card": ("0.1.0", "0.2.0", "0.3.0"),
    "model card": ("0.1.0", "0.2.0", "0.3.0"),  # With its plots and report.html.
    "verdict scorer": ("0.1.0", "0.2.0", "0.3.0"),
    "locate scorer": ("0.1.0", "0.2.0", "0.3.0"),
    "altered scorer": ("0.1.0", "0.2.0", "0.3.0"),
    "cloze scorer": ("0.1.0", "0.2.0", "0.3.0"),
    "definition scorer": ("0.2.0", "0.3.0"),
    "order scorer": ("0.2.0", "0.3.0"),
    "compute scorer": ("0.2.0", "0.3.0"),
    "procedure scorer": ("0.2.0", "0.3.0"),
    "statement scorer": ("0.2.0", "0.3.0"),
    "question scorer": ("0.3.0",),
    "answer scorer": ("0.3.0",),
    "lexical scorer": ("0.2.0",),
    "countdown scorer": ("0.2.0", "0.3.0"),
    "nerdle scorer": ("0.2.0", "0.3.0"),
    "alphabet-sort scorer": ("0.2.0", "0.3.0"),
}
FORMATS = {1: "0.1.0", 2: "0.2.0", 3: "0.3.0"}
"""The first release that wrote each format of folder. A format changes only with the shape of the files."""


def version_of(component: str) -> int:
    return len(VERSIONS[component])


def first_version(component: str, format_version: int) -> int:
    """The oldest version that can have written a folder of this format. 0 if the component did not exist then."""
    releases, first = VERSIONS[component], FORMATS[format_version]
    return releases.index(first) + 1 if first in releases else sum(_order(each) < _order(first) for each in releases)


def _order(release: str) -> list[int]:
    return [int(part) for part in release.split(".")]
