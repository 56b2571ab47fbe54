"""A gym from documents, and from any rule specs that are joined to them."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from gymc.attacks.winnable import winnable
from gymc.building.authored_work import authoring_of, gym_files, note_usage, require_drafts_as_built, stored_work
from gymc.building.built import BuildRequest, Built
from gymc.compiler.authoring.authored_rules import draft_missing
from gymc.compiler.authoring.proposals.replies import Replies, Stored
from gymc.compiler.pipeline import Understood, compile_rulebook, understand
from gymc.compiler.reading import read_rulebook
from gymc.compiler.rules.as_provisions import provisions_in
from gymc.compiler.rules.corrections import carried_over
from gymc.compiler.rules.joining import Entries, join, read_entries
from gymc.decoding import decode
from gymc.errors import InputError
from gymc.store.files import read_models
from gymc.store.gym_folder import SPEC, GymFolder
from gymc.types.rule import Rule, SourceFile

PASSWORD_VARIABLE = "GYMC_PDF_PASSWORD"
PROPOSALS = "proposals.jsonl"
JOINED = "joined/"
"""The folder in which a gym keeps the specs that were joined to its documents, to tell them from corrections."""
JOINED_ORIGIN = "joined spec"
SUFFIXES = (".yaml", ".yml")
_EARLIER_SPEC = re.compile(r"rules\.earlier-\d+\.yaml")


def make(request: BuildRequest) -> Built:
    config, earlier, replies = request.config, request.earlier, Replies(stored_replies(request.out))
    authoring = authoring_of(request)
    specs, spec_sources, files = [], [], {}
    for path in filter(is_spec, request.sources):
        if JOINED + path.name in files:
            raise InputError(f"{path}: another spec has this name. Rename one.")
        text, source = read_spec(path, request)
        files[JOINED + path.name] = text
        specs.append(read_entries(text, str(path), JOINED_ORIGIN))
        spec_sources.append(source)
    rulebook = read_rulebook(
        [path for path in request.sources if not is_spec(path)],
        pages=config.pages,
        label_pattern=config.label_pattern,
        language=config.language,
        encoding=config.encoding,
        password=request.password or os.environ.get(PASSWORD_VARIABLE),
        progress=request.progress,
    )
    draft_missing(rulebook, authoring, config)
    understood = understand(rulebook.rules, rulebook.language, replies, specs, authoring)
    corrected, written = _corrections(earlier, rulebook.rules, understood, request) if earlier else (None, {})
    compiled = compile_rulebook(
        rulebook,
        config,
        request.progress,
        corrected,
        replies=replies,
        authoring=authoring,
        understood=understood,
        winnable=winnable,
    )
    note_usage(authoring, request.progress)
    files |= written or {SPEC: understood.entries.text()}
    return Built(
        kind="rulebook",
        title=rulebook.title,
        language=rulebook.language,
        sources=(*rulebook.sources, *spec_sources),
        splits=compiled.splits,
        audit=compiled.audit,
        config=config,
        rules=compiled.rules,
        norms=compiled.executable,
        norms_edited=corrected is not None,
        files=files | gym_files(authoring),
    )


def is_spec(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.is_dir()


def read_spec(path: Path, request: BuildRequest | None = None) -> tuple[str, SourceFile]:
    """`request` is given for a file that the user named. Its encoding is not that of a gym's own files."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the path of a rule spec.") from None
    text = decode(data, path, request.config.encoding, request.progress.note) if request else decode(data, path)
    return text, SourceFile(name=path.name, sha256=hashlib.sha256(data).hexdigest(), format="yaml")


def joined_specs(gym: GymFolder) -> dict[str, Entries]:
    """By their file's name in the gym, in the order in which they were given."""
    names = (name for source in gym.manifest.sources if (name := JOINED + source.name) in gym.manifest.files)
    return {name: read_entries(read_spec(gym.path / name)[0], str(gym.path / name), JOINED_ORIGIN) for name in names}


def stored_replies(gym: Path) -> list[Stored]:
    path = gym / PROPOSALS
    return read_models(Stored, path) if path.is_file() else []


def kept_files(earlier: GymFolder) -> dict[str, str]:
    """A model's work and copies of a person's earlier rules.yaml, which no build can make again."""
    names = [PROPOSALS, *filter(_EARLIER_SPEC.fullmatch, earlier.manifest.files)]
    kept = {path.name: decode(path.read_bytes(), path) for name in names if (path := earlier.path / name).is_file()}
    return kept | gym_files(stored_work(earlier.path))


def _corrections(
    earlier: GymFolder, provisions: Sequence[Rule], understood: Understood, request: BuildRequest
) -> tuple[Entries | None, dict[str, str]]:
    """An edited rules.yaml stays as it is until the rules round the corrections change. Then a copy is kept."""
    if (data := earlier.edited_spec()) is None:
        return None, {}
    path, old = request.out / SPEC, provisions_in(earlier.rules())
    if earlier.manifest.kind != "rulebook":
        raise InputError(f"{path}: holds corrections to a spec, which would be lost. Give --out a new folder.")
    require_drafts_as_built(earlier)
    text = decode(data, path, note=request.progress.note)
    written = join(old, [read_entries(text, str(path))])
    replies, specs = Replies(stored_replies(request.out)), list(joined_specs(earlier).values())
    before = understand(old, earlier.manifest.language, replies, specs, stored_work(request.out)).entries
    merged = carried_over(written, before, understood.entries, old, provisions)
    if merged is written:
        return written, {SPEC: text}
    names = (f"rules.earlier-{number}.yaml" for number in count(1))
    copy = next(name for name in names if not (earlier.path / name).exists())
    request.progress.note(f"{path} is written anew with your corrections in it. Your file is kept as {copy}.")
    anew = merged.text()
    return join(provisions, [read_entries(anew, str(path))]), {SPEC: anew, copy: text}
