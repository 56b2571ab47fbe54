"""A gym from documents."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from gymc.attacks.winnable import winnable
from gymc.building.built import BuildRequest, Built
from gymc.compiler.authoring.replies import Replies, Stored
from gymc.compiler.extraction.corrections import carried_over
from gymc.compiler.extraction.norms_yaml import dump_spec, load_spec
from gymc.compiler.pipeline import Understood, compile_rulebook, understand
from gymc.compiler.reading import Rulebook, read_rulebook
from gymc.decoding import decode
from gymc.endpoints.client import Endpoint
from gymc.store.files import read_models
from gymc.store.gym_folder import SPEC, GymFolder
from gymc.types.norm import Norm

PASSWORD_VARIABLE = "GYMC_PDF_PASSWORD"
PROPOSALS = "proposals.jsonl"
_EARLIER_SPEC = re.compile(r"rules\.earlier-\d+\.yaml")


@dataclass(frozen=True)
class _Corrections:
    norms: tuple[Norm, ...]
    files: dict[str, str]


def make(request: BuildRequest) -> Built:
    config, earlier = request.config, request.earlier
    replies = _replies(request)
    rulebook = read_rulebook(
        list(request.sources),
        pages=config.pages,
        label_pattern=config.label_pattern,
        language=config.language,
        password=request.password or os.environ.get(PASSWORD_VARIABLE),
        progress=request.progress,
    )
    understood = understand(rulebook.rules, rulebook.language, replies)
    corrections = _corrections(earlier, rulebook, understood, request) if earlier else None
    corrected = corrections.norms if corrections else None
    compiled = compile_rulebook(
        rulebook, config, request.progress, corrected, replies=replies, understood=understood, winnable=winnable
    )
    files = corrections.files if corrections else {SPEC: dump_spec(compiled.norms)}
    files = files | ({PROPOSALS: replies.text()} if replies.models else {})
    return Built(
        kind="rulebook",
        title=rulebook.title,
        language=rulebook.language,
        sources=rulebook.sources,
        splits=compiled.splits,
        audit=compiled.audit,
        config=config,
        rules=rulebook.rules,
        norms=len(compiled.norms),
        norms_edited=corrections is not None,
        files=files,
    )


def journal_of(out: Path) -> Path:
    """Where a model's replies wait until the gym that will hold them is written."""
    return out.resolve().with_name(f".{out.resolve().name}.{PROPOSALS}")


def _replies(request: BuildRequest) -> Replies:
    config, endpoint = request.config, None
    if config.endpoint:
        endpoint = Endpoint(config.endpoint, config.endpoint_model, key_variable=config.endpoint_key_variable)
    return Replies(_stored(request), endpoint, journal_of(request.out), request.progress)


def _stored(request: BuildRequest) -> list[Stored]:
    path = request.out / PROPOSALS
    return read_models(Stored, path) if path.is_file() else []


def kept_files(earlier: GymFolder) -> dict[str, str]:
    """A model's replies and copies of a person's earlier rules.yaml, which no build can make again."""
    names = (name for name in earlier.manifest.files if name == PROPOSALS or _EARLIER_SPEC.fullmatch(name))
    return {path.name: decode(path.read_bytes(), path) for name in names if (path := earlier.path / name).is_file()}


def _corrections(
    earlier: GymFolder, rulebook: Rulebook, understood: Understood, request: BuildRequest
) -> _Corrections | None:
    """An edited rules.yaml stays as it is until the norms round the corrections change. Then a copy is kept."""
    if (data := earlier.edited_spec()) is None:
        return None
    path, rules = request.out / SPEC, earlier.rules()
    text = decode(data, path)
    written = load_spec(text, rules, str(path))
    before = understand(rules, earlier.manifest.language, Replies(_stored(request))).extraction.norms
    norms = carried_over(written, rules, before, rulebook.rules, understood.extraction.norms, str(path))
    if set(norms) == set(written):
        return _Corrections(written, {SPEC: text})
    names = (f"rules.earlier-{number}.yaml" for number in count(1))
    copy = next(name for name in names if not (earlier.path / name).exists())
    request.progress.note(f"{path} is written anew with your corrections in it. Your file is kept as {copy}.")
    return _Corrections(norms, {SPEC: dump_spec(norms), copy: text})
