"""A gym from a rule spec, which may be the `rules.yaml` of another gym, or of the one being rebuilt."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gymc.attacks.winnable import winnable
from gymc.building.built import BuildRequest, Built
from gymc.building.from_document import PROPOSALS
from gymc.compiler.authoring.replies import Replies, Stored
from gymc.compiler.extraction.norms_yaml import checked_norms, dump_spec
from gymc.compiler.pipeline import compile_rulebook
from gymc.compiler.reading import ReadingReport, Rulebook
from gymc.compiler.rules.as_provisions import rules_from_passages
from gymc.compiler.rules.loader import program_of
from gymc.compiler.rules.schema import Spec
from gymc.compiler.rules.specfile import SpecFile
from gymc.compiler.rules.validation import validated
from gymc.compiler.spec_pipeline import compile_spec
from gymc.compiler.tasks.split_audit import Audit
from gymc.config import BuildConfig
from gymc.config.prompt_settings import PromptSettings
from gymc.config.section import given
from gymc.decoding import decode
from gymc.errors import InputError
from gymc.store.files import read_model, read_models
from gymc.store.gym_folder import MANIFEST, SPEC, GymFolder
from gymc.types.rule import Rule, SourceFile

SUFFIXES = (".yaml", ".yml")
# What a gym's own rules.yaml inherits from it. Nothing here can name code or a server, as the gym may be a stranger's.
INHERITED = {
    *("seed", "pages", "label_pattern", "language", "tasks", "mix", "holdout_share", "transfer_share"),
    *("twins_per_norm", "passages_per_rule", "rights", "reword_share", *PromptSettings.model_fields),
}
_KEPT = re.compile(r"proposals\.jsonl|rules\.earlier-\d+\.yaml")


@dataclass(frozen=True)
class _Reading:
    file: SpecFile
    text: str
    sources: tuple[SourceFile, ...]
    edited: bool
    home: GymFolder | None
    """The gym whose rules.yaml this is."""


def claims(sources: Sequence[Path]) -> bool:
    return any(source.suffix.lower() in SUFFIXES and not source.is_dir() for source in sources)


def make(request: BuildRequest) -> Built:
    if len(request.sources) > 1:
        raise InputError(f"{request.sources[1]}: a rule spec is built alone. Merge the files, or build each.")
    if request.config.endpoint:
        raise InputError("--endpoint: a model helps only where a document is built. Leave it out.")
    reading = _read(request)
    config, home, spec = request.config, reading.home, validated(reading.file)
    if home and request.sources[0].name == SPEC:
        config = BuildConfig(**home.manifest.config.model_dump(include=INHERITED) | given(config))
    if spec.norms is not None:
        return _from_norms(spec, reading, config, request)
    program = program_of(spec, reading.file)
    program = replace(program, title=home.manifest.title) if home and not spec.title else program
    compiled = compile_spec(program, config, request.progress, winnable)
    return Built(
        kind="spec",
        title=program.title,
        language=config.language or "en",
        sources=reading.sources,
        splits=compiled.splits,
        audit=compiled.audit,
        config=config,
        rules=compiled.rules,
        norms=compiled.executable,
        norms_edited=reading.edited,
        files={SPEC: reading.text},
    )


def _read(request: BuildRequest) -> _Reading:
    """The spec to build. An edit to the rules.yaml of the gym that will be replaced is used, or stops the build."""
    path, earlier = request.sources[0], request.earlier
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the path of a rule spec.") from None
    text, own = decode(data, path), SourceFile(name=path.name, sha256=hashlib.sha256(data).hexdigest(), format="yaml")
    home = GymFolder(path.parent) if path.name == SPEC and (path.parent / MANIFEST).is_file() else None
    sources: tuple[SourceFile, ...] = (own,)
    edited = False
    if home:
        in_place = home.path.resolve() == request.out.resolve()
        if not in_place:
            request.progress.note(f"{home.path} stays as it is. To rebuild it, add --out {home.path}.")
        originals = tuple(source for source in home.manifest.sources if source.name != SPEC)
        sources, edited = home.manifest.sources if in_place else (*originals, own), home.edited_spec() is not None
    if earlier and (held := earlier.edited_spec()) is not None and held != data:
        hashes = {source.sha256 for source in earlier.manifest.sources}
        if own.sha256 in hashes:
            path, home, sources, edited = earlier.path / SPEC, earlier, earlier.manifest.sources, True
            text = decode(held, path)
            request.progress.note(f"{path} was edited, and is built in place of {own.name}.")
        elif hashlib.sha256(held).hexdigest() not in hashes:
            cure = f"Copy it over {path}, or delete it, or give --out a new folder."
            raise InputError(f"{earlier.path / SPEC}: was edited, and {path} has changed too. {cure}")
    return _Reading(SpecFile(text, str(path)), text, sources, edited, home)


def _from_norms(spec: Spec, reading: _Reading, config: BuildConfig, request: BuildRequest) -> Built:
    """A document's gym, from the rules that were read from the document and the norms as they now stand."""
    path, home, text = Path(reading.file.name), reading.home, reading.text
    beside = path.with_name("rules.jsonl")
    if beside.is_file():
        rules: Sequence[Rule] = read_models(Rule, beside)
        norms = checked_norms(spec, rules, reading.file)
    elif home:
        raise InputError(f"{beside}: missing. Restore it, or build the document itself again.")
    else:
        rules, placed = rules_from_passages(spec.norms or (), path.name)
        norms = checked_norms(spec.model_copy(update={"norms": placed}), rules, reading.file)
        text = dump_spec(norms)
    earlier = read_model(Audit, home.path / "audit.json") if home else None
    rulebook = Rulebook(
        title=spec.title or (home.manifest.title if home else path.stem),
        language=config.language or (home.manifest.language if home else "en"),
        sources=reading.sources,
        rules=tuple(rules),
        pages=earlier.pages if earlier else (),
        report=(earlier and earlier.reading) or ReadingReport(numbering="numbered", gaps=(), unassigned_share=0),
    )
    stored = home.path / PROPOSALS if home else None
    replies = Replies(read_models(Stored, stored) if stored and stored.is_file() else ())
    compiled = compile_rulebook(rulebook, config, request.progress, norms, replies=replies, winnable=winnable)
    # The model's replies, and the copies of earlier corrections.
    kept = [home.path / name for name in home.manifest.files if _KEPT.fullmatch(name)] if home else []
    return Built(
        kind="rulebook",
        title=rulebook.title,
        language=rulebook.language,
        sources=reading.sources,
        splits=compiled.splits,
        audit=compiled.audit.model_copy(update={"reading": earlier and earlier.reading}),
        config=config,
        rules=rulebook.rules,
        norms=len(compiled.norms),
        norms_edited=reading.edited or not home,
        files=dict(sorted({SPEC: text, **{f.name: decode(f.read_bytes(), f) for f in kept if f.is_file()}}.items())),
    )
