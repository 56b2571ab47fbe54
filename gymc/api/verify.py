"""`gymc verify`."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from gymc.errors import GymcError, InputError
from gymc.evalgates.evaluation_folder import RECORD, RESULT
from gymc.evalgates.run_summary import EVIDENCE
from gymc.store import gym_folder, run_folder
from gymc.store.files import sha256 as sha256_of
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder
from gymc.store.user_code import load_code
from gymc.verification.check import check_bare_evaluation, check_evaluation, check_gym, check_run
from gymc.verification.checklist import Checklist

Kind = Literal["gym", "run", "evaluation"]
Target = RunFolder | GymFolder | str | Path

_MANIFESTS: dict[str, Kind] = {
    EVIDENCE: "run",
    run_folder.MANIFEST: "run",
    gym_folder.MANIFEST: "gym",
    RECORD: "evaluation",
    RESULT: "evaluation",
}
"""The first that a folder has is the one from which the hashes of all its other files follow."""


class PartlyVerified(UserWarning):
    """Nothing differs, but something could not be reproduced, so only its integrity was checked."""


@dataclass(frozen=True)
class Verification:
    kind: Kind
    sha256: str
    """Of the folder's top manifest. Whoever has it from you can tell this folder from any other."""
    difference: str | None
    """The first thing that differs from what the records give."""
    recomputed: tuple[str, ...]
    """`integrity` and `reproduced` together."""
    not_recomputed: tuple[str, ...]
    """What an older gymc, a user's code or a user's template wrote. Only its integrity was checked."""
    remarks: tuple[str, ...]
    integrity: tuple[str, ...] = ()
    """What was checked without the code that wrote it. Every later release checks the same."""
    reproduced: tuple[str, ...] = ()
    """What was scored, judged or rendered again, to the same result."""
    needs: dict[str, str] = field(default_factory=dict, hash=False)
    """By each component that has changed since, the release that reproduces its part."""


def verify(target: Target, *, strict: bool = False, sha256: str | None = None, code: Sequence[str] = ()) -> str | None:
    """The first thing in a gym, run or evaluation that differs from what its records give, or None if nothing does.

    What could not be reproduced is a `PartlyVerified` warning, or with `strict` a difference. See `verification`.
    """
    found = verification(target, strict=strict, sha256=sha256, code=code)
    if found.not_recomputed and not found.difference:
        warnings.warn(f"Not recomputed: {' '.join(found.not_recomputed)}", PartlyVerified, stacklevel=2)
    return found.difference


def verification(
    target: Target, *, strict: bool = False, sha256: str | None = None, code: Sequence[str] = ()
) -> Verification:
    """As `verify`, with what was and was not recomputed. It changes nothing, and runs no code out of the folder.

    `sha256` is the hash that the folder must have. `code` names your own copy of each scorer or gym that it needs, as
    `FILE.py:NAME`, and that is run.
    """
    path = path_of(target)
    top = next((name for name in _MANIFESTS if (path / name).is_file()), None)
    if top is None:
        raise InputError(
            f"{path}: not a gym, a run or an evaluation. Give a folder that `gymc build`, `train` or `evaluate` wrote."
        )
    if sha256 is not None and not re.fullmatch("[0-9a-fA-F]{64}", sha256):
        raise InputError(f"--sha256 {sha256}: not 64 hexadecimal digits. Give all that `gymc verify` printed.")
    for name in [code] if isinstance(code, str) else code:
        load_code(name)
    checklist, difference, digest = Checklist(), None, sha256_of(path / top)
    try:
        _check(path, top, checklist)
    except GymcError as error:
        difference = str(error)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        # A forged row can have the right types and still be nothing that a scorer or a gate can work on.
        difference = f"{path}: its records cannot be worked through ({type(error).__name__}: {error!s:.200})."
    if not difference and sha256 and sha256.lower() != digest:
        difference = (
            f"{path / top}: has the SHA-256 {digest}, so this is not the {_MANIFESTS[top]} that you were told of."
        )
    gaps, integrity, reproduced = map(tuple, (checklist.not_reproduced, checklist.integrity, checklist.reproduced))
    if not difference and strict and gaps:
        difference = f"Not recomputed: {gaps[0]}"
    lists = (integrity + reproduced, gaps, tuple(checklist.remarks), integrity, reproduced)
    return Verification(_MANIFESTS[top], digest, difference, *lists, checklist.needs)


def path_of(target: Target) -> Path:
    return Path(target if isinstance(target, str | Path) else target.path)


def _check(path: Path, top: str, checklist: Checklist) -> None:
    if _MANIFESTS[top] == "run":
        check_run(RunFolder(path), checklist)
    elif _MANIFESTS[top] == "gym":
        check_gym(GymFolder(path), checklist)
    else:
        (check_evaluation if top == RECORD else check_bare_evaluation)(path, checklist)
