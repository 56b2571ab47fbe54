"""Reads each file as far as it can be read alone."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gymc.compiler.reading.document import PageReading, ReadRequest
from gymc.compiler.reading.formats import UnsupportedFormat, read_document
from gymc.compiler.reading.provisions.extraction import FoundProvisions, extract
from gymc.compiler.reading.sources import find_sources
from gymc.errors import InputError
from gymc.types.rule import SourceFile

_BINARY_FORMATS = ("pdf", "docx")


class _NoRules(InputError):
    """A file that is sound, but holds no provision."""


@dataclass(frozen=True, slots=True)
class Volume:
    """One file of a rulebook."""

    file: SourceFile
    title: str
    pages: list[PageReading]
    found: FoundProvisions


def read_volumes(
    paths: Sequence[Path], options: ReadRequest, pattern: re.Pattern[str] | None
) -> tuple[list[Volume], list[str]]:
    """The files that hold provisions, and warnings. A folder may hold other things, but no damaged document."""
    volumes: list[Volume] = []
    warnings: list[str] = []
    passed_over: dict[str, InputError] = {}
    for source in find_sources(paths):
        try:
            volumes.append(_read_volume(replace(options, name=source.name, data=source.read()), pattern, warnings))
        except (UnsupportedFormat, _NoRules) as error:
            if source.named or (isinstance(error, UnsupportedFormat) and _claimed_format(source.name)):
                raise
            passed_over[source.name] = error
    if not volumes:
        raise next(iter(passed_over.values()))
    if options.pages is not None and all(volume.file.format != "pdf" for volume in volumes):
        raise InputError(f"{volumes[0].file.name}: only a PDF has pages; leave out --pages")
    if passed_over:
        names = ", ".join(list(passed_over)[:5]) + (f" and {len(passed_over) - 5} more" if len(passed_over) > 5 else "")
        warnings.append(f"Passed over, as not a document or without rules: {names}.")
    return volumes, warnings


def _claimed_format(name: str) -> str | None:
    return next((each for each in _BINARY_FORMATS if name.lower().endswith(f".{each}")), None)


def _read_volume(request: ReadRequest, pattern: re.Pattern[str] | None, warnings: list[str]) -> Volume:
    name = request.name
    if not request.data.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        raise _NoRules(f"{name}: the file is empty; give the document that holds the rules")
    format_name, document = read_document(request)
    found = extract(document.blocks, pattern)
    # A wrong name is harmless, but a failed download's error page must not become a rulebook.
    if (claimed := _claimed_format(name)) and format_name not in _BINARY_FORMATS and not found.numbered:
        raise UnsupportedFormat(
            f"{name}: the content is not a {claimed.upper()} but {format_name} with no numbered rule; get a fresh copy"
        )
    if not found.provisions:
        place = f"{name}, pages {request.pages}" if request.pages and format_name == "pdf" else name
        if pattern:
            raise _NoRules(
                f"{place}: no rule begins with --label-pattern {pattern.pattern!r}; change it or leave it out"
            )
        raise _NoRules(f"{place}: no rule was found; check the document, or describe its labels with --label-pattern")
    warnings += document.warnings
    digest = hashlib.sha256(request.data).hexdigest()
    file = SourceFile(name=name, sha256=digest, format=format_name)
    return Volume(file, document.title or found.first_heading, document.pages or [PageReading(None, digest)], found)
