"""Put a new gym in the place of an old one, without losing anything of a person's."""

from __future__ import annotations

import glob
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from gymc.errors import InputError
from gymc.store.files import is_unedited, is_vacant, keep_line_ends, sha256
from gymc.store.gym_folder import MANIFEST, SPEC, GymFolder
from gymc.store.manifests import TEMPLATE
from gymc.store.reviews import REVIEWS, reviews_lock

AUTHORED = "authored/"
_STAGED = {"new", "old", "lock"}


def require_replaceable(out: Path) -> set[str]:
    """The files of the earlier gym at `out`, if any. Refuses if anything of a person's would be lost."""
    if (out.is_symlink() and not out.exists()) or (out / "data").is_symlink():
        raise InputError(f"{out}: is a broken link, or its data folder is a link. Give --out a new folder.")
    if Path.cwd().is_relative_to(out.resolve()):
        raise InputError(f"{out}: is or holds the current folder. Give --out a folder of its own.")
    if is_vacant(out):
        return set()
    if not (out / MANIFEST).is_file() or (out.resolve().parent / "run.json").exists():
        raise InputError(f"{out}: exists and is not a gym that may be replaced. Give --out a new folder.")
    files = GymFolder(out).manifest.files
    for name, digest in files.items():
        if (
            name != SPEC
            and not name.startswith(AUTHORED)
            and (out / name).exists()
            and not is_unedited(out / name, digest)
        ):
            raise InputError(f"{out / name}: edited since the build. Move it away, or give --out a new folder.")
    return {*files, MANIFEST}


def authored_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix in (".yaml", ".jsonl") and path.is_file())


def editable_files(gym: Path) -> dict[str, str | None]:
    """The hashes of the files that people may save while a build is reading them."""
    names = (SPEC, REVIEWS, *(AUTHORED + path.name for path in authored_files(gym / AUTHORED)))
    return {name: sha256(gym / name) if (gym / name).is_file() else None for name in names}


def clear_staging(out: Path) -> None:
    """Remove what killed builds left beside `out`, and put back a gym that one of them had moved aside."""
    target = out.resolve()
    for work in target.parent.glob(f".{glob.escape(target.name)}.????????"):
        if work.is_dir() and (held := {each.name for each in work.iterdir()}) and held <= _STAGED:
            with suppress(Timeout), FileLock(work / "lock", timeout=0):
                _undo(work, target)


@contextmanager
def replacing(out: Path, as_read: dict[str, str | None]) -> Iterator[Path]:
    """A new folder that becomes `out` only if the block succeeds. Files that people added to the old gym carry over.

    `as_read` is what `editable_files` gave before the build read them.
    """
    target = out.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    work = Path(tempfile.mkdtemp(prefix=f".{target.name}.", dir=target.parent))
    new, old = work / "new", work / "old"
    with FileLock(work / "lock"):
        try:
            new.mkdir()
            yield new
            with reviews_lock(target) if as_read[REVIEWS] else nullcontext():
                _carry_over(out, new, as_read)
                if target.exists():
                    target.rename(old)
                    # Checked once the old gym is out of every editor's reach.
                    for name, digest in editable_files(old).items():
                        if name != REVIEWS and digest != as_read.get(name):
                            raise InputError(f"{out / name}: was saved during the build, and is kept. Build again.")
                new.rename(target)
        finally:
            _undo(work, target)


def _carry_over(out: Path, new: Path, as_read: dict[str, str | None]) -> None:
    written = require_replaceable(out) - {TEMPLATE}  # That one is a person's, and no build writes it again.
    written |= {name for name in as_read if name.startswith(AUTHORED) and (new / name).exists()}
    if (new / REVIEWS).exists():
        if editable_files(out)[REVIEWS] != as_read[REVIEWS]:
            raise InputError(f"{out / REVIEWS}: was saved during the build, and is kept. Build again.")
        written.add(REVIEWS)
    for file in (file for file in new.rglob("*") if file.is_file()):
        if (name := file.relative_to(new).as_posix()) not in written and (out / name).exists():
            if sha256(out / name) == sha256(file):
                continue
            raise InputError(f"{out / name}: is yours, and the build would write over it. Move it out of the gym.")

    def replaced(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if (Path(folder) / name).relative_to(out).as_posix() in written]

    if out.exists():
        shutil.copytree(out, new, symlinks=True, ignore=replaced, dirs_exist_ok=True)
    keep_line_ends(new)


def _undo(work: Path, target: Path) -> None:
    if (work / "old").exists() and not target.exists():
        (work / "old").rename(target)
    shutil.rmtree(work, ignore_errors=True)
