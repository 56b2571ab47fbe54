"""Each rule's executable form, from a gym's `rules.yaml`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from gymc.compiler.extraction.norms_yaml import checked_norms
from gymc.compiler.rules.specfile import SpecFile
from gymc.compiler.rules.validation import validated
from gymc.decoding import decode
from gymc.errors import InputError
from gymc.types.norm import Norm
from gymc.types.rule import Rule


class YamlExcerpt(NamedTuple):
    line: int
    text: str


@dataclass(frozen=True)
class Form:
    """One entry of `rules.yaml`."""

    line: int
    yaml: str
    norm: Norm | None = None
    """None in a gym that was built from a rule spec, whose YAML is the form to read."""


@dataclass(frozen=True)
class Forms:
    by_rule: dict[str, list[Form]] = field(default_factory=dict)
    problem: str | None = None
    """Why the file cannot be read. A person may be in the middle of editing it."""


def read_forms(path: Path, rules: Sequence[Rule]) -> Forms:
    if not path.is_file():
        return Forms()
    try:
        text = decode(path.read_bytes(), path.name)
        spec = validated(file := SpecFile(text, path.name))
        norms = checked_norms(spec, rules, file) if spec.norms is not None else None
    except InputError as error:
        return Forms(problem=str(error))
    forms: dict[str, list[Form]] = {}
    if norms is not None:
        for norm, entry in zip(norms, _entries(file, text, "norms"), strict=True):
            forms.setdefault(norm.rule, []).append(Form(*entry, norm))
    else:
        entries = _entries(file, text, "rules")
        for rule in rules:
            line = (rule.spans[0].line if rule.spans else None) or 0
            forms[rule.id] = [Form(*entry) for entry in entries if entry.line <= line][-1:]
    return Forms(forms)


def _entries(file: SpecFile, text: str, key: str) -> list[YamlExcerpt]:
    lines = text.splitlines()
    starts = [file.line((key, index)) for index in range(len(file.data.get(key) or ()))]
    later = (line for other in file.data if starts and (line := file.line((other,))) > starts[-1])
    return [
        YamlExcerpt(start, dedent("\n".join(lines[start - 1 : max(start, end - 1)])).rstrip())
        for start, end in pairwise([*starts, min(later, default=len(lines) + 1)])
    ]
