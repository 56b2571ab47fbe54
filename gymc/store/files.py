"""Write files so that a crash leaves the old or the new, and read them with errors that name the place."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from pydantic import BaseModel, ValidationError

from gymc.errors import InputError

Model = TypeVar("Model", bound=BaseModel)

# Some readers take the first three for line ends, and UTF-8 cannot hold half a surrogate pair.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def json_line(row: Mapping[str, Any]) -> str:
    text = _encode(row)
    return (text if text.isascii() else _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)) + "\n"


def json_lines(rows: Iterable[BaseModel]) -> str:
    return "".join(json_line(row.model_dump(mode="json")) for row in rows)


def json_text(value: BaseModel) -> str:
    return value.model_dump_json(indent=2) + "\n"


def _write(path: Path, text: str, mode: str) -> None:
    with path.open(mode) as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    _write(partial, text, "wb")
    partial.replace(path)


def append_lines(path: Path, lines: Iterable[str]) -> None:
    _write(path, "".join(lines), "ab")


def _parse(kind: type[Model], data: bytes, place: str) -> Model:
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        problems = error.errors()
        if any(p["loc"] == ("format_version",) and p["type"] == "literal_error" for p in problems):
            raise InputError(f"{place}: written in a format that this gymc does not know. Upgrade gymc.") from None
        field = "".join(f"{part}: " for part in problems[0]["loc"])
        raise InputError(
            f"{place}: damaged ({field}{problems[0]['msg']}). Restore the file, or make it again."
        ) from None


def read_model(kind: type[Model], path: Path) -> Model:
    return _parse(kind, _read(path), str(path))


def read_models(kind: type[Model], path: Path) -> list[Model]:
    lines = enumerate(_read(path).split(b"\n"), 1)
    return [_parse(kind, line, f"{path}: line {number}") for number, line in lines if line.strip()]


def _read(path: Path) -> bytes:
    with reading(path) as file:
        return file.read()


def reading(path: Path) -> BinaryIO:
    """The stored file, open."""
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Restore the file, or make it again.") from None


def changed_files(folder: Path, hashes: Mapping[str, str]) -> list[str]:
    """The listed files that are missing or differ. Raises InputError if the cause is that line ends were converted."""
    changed = [n for n, digest in hashes.items() if not (folder / n).is_file() or sha256(folder / n) != digest]
    for name in changed:
        if (folder / name).is_file() and is_unedited(folder / name, hashes[name]):
            raise InputError(
                f"{folder / name}: its line ends were changed to CRLF, as git does with core.autocrlf=true. "
                "Clone again with `git clone -c core.autocrlf=false`, or change them back to LF."
            )
    return changed


def is_unedited(path: Path, digest: str | None) -> bool:
    """Whether the file has this hash, or had it before its line ends were changed to CRLF."""
    return sha256(path) == digest or hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest() == digest


def keep_line_ends(folder: Path) -> None:
    """Tell git to leave the folder's bytes alone, since they are hashed. A user's own file of this name stays."""
    if not (path := folder / ".gitattributes").exists():
        write_text(path, "* -text\n")


def is_vacant(folder: Path) -> bool:
    return not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))


def require_vacant(out: str | Path) -> None:
    if not is_vacant(Path(out)):
        raise InputError(f"{out}: exists and is not an empty folder. Give --out a new one.")


def next_vacant(parent: Path, name: str) -> Path:
    return next(folder for number in count(1) if not (folder := parent / f"{name}-{number}").exists())
