"""Files in, a rulebook out."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from pathlib import Path

from gymc.compiler.reading.document import Request
from gymc.compiler.reading.rulebook import PageRecord, ReadingReport, Rulebook, SourceFile
from gymc.progress import SILENT, Progress


def read_rulebook(
    sources: Sequence[Path],
    *,
    pages: str | None = None,
    label_pattern: str | None = None,
    language: str | None = None,
    password: str | None = None,
    progress: Progress = SILENT,
) -> Rulebook:
    """The provisions of a PDF."""
    from gymc.compiler.reading.formats.pdf import read
    from gymc.compiler.reading.provisions.extraction import extract

    request = Request(sources[0].name, sources[0].read_bytes(), pages, language, password, progress)
    document = read(request)
    rules = extract(document, request.name)
    return Rulebook(
        title=document.title or sources[0].stem,
        language=language or "en",
        sources=(SourceFile(name=request.name, sha256=hashlib.sha256(request.data).hexdigest(), format="pdf"),),
        rules=tuple(rules),
        pages=tuple(
            PageRecord(
                source=request.name,
                page=p.page,
                sha256=p.sha256,
                method=p.method,
                confidence=p.confidence,
                rules=tuple(rule.id for rule in rules if p.page in rule.pages),
            )
            for p in document.pages
        ),
        report=ReadingReport(numbering="numbered", gaps=(), unassigned_share=0.0),
    )
