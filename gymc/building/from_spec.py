"""A gym from a rule spec, which may be the `rules.yaml` of another gym, or of the one being rebuilt."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gymc.attacks.winnable import winnable
from gymc.building.authored_work import authoring_of, gym_files, require_drafts_as_built, stored_work
from gymc.building.built import BuildRequest, Built
from gymc.building.from_document import is_spec, joined_specs, kept_files, read_spec, stored_replies
from gymc.compiler.authoring.proposals.replies import Replies
from gymc.compiler.pipeline import compile_rulebook, understand
from gymc.compiler.reading import ReadingReport, Rulebook
from gymc.compiler.rules.as_provisions import provisions_in, rules_from_passages
from gymc.compiler.rules.joining import join, read_entries
from gymc.compiler.tasks.split_audit import Audit
from gymc.config import BuildConfig
from gymc.config.prompt_settings import PromptSettings
from gymc.config.section import given
from gymc.decoding import decode
from gymc.errors import InputError
from gymc.store.files import read_model, read_models
from gymc.store.gym_folder import MANIFEST, SPEC, GymFolder
from gymc.types.rule import Rule, SourceFile

# What a gym's own rules.yaml inherits from it. Nothing here can name code or a server, as the gym may be a stranger's.
INHERITED = {
    *("seed", "pages", "label_pattern", "language", "encoding", "tasks", "mix", "holdout_share", "transfer_share"),
    *("twins_per_norm", "passages_per_rule", "rights", "reword_share", "exam_words", "stories_per_rule"),
    "amended_share",
    *PromptSettings.model_fields,
}


@dataclass(frozen=True)
class _Reading:
    path: Path
    text: str
    sources: tuple[SourceFile, ...]
    edited: bool
    home: GymFolder | None
    """The gym whose rules.yaml this is."""


def claims(sources: Sequence[Path]) -> bool:
    return all(map(is_spec, sources))


def make(request: BuildRequest) -> Built:
    if len(request.sources) > 1:
        raise InputError(f"{request.sources[1]}: a rule spec is built alone, or with a document. Merge the files.")
    reading = _read(request)
    config, home, path, text = request.config, reading.home, reading.path, reading.text
    if home and request.sources[0].name == SPEC:
        config = BuildConfig(**home.manifest.config.model_dump(include=INHERITED) | given(config))
    if home:
        require_drafts_as_built(home)
    entries = read_entries(text, str(path))
    of_document = any(rule.provision for rule in entries.spec.rules) or bool(home and home.manifest.kind == "rulebook")
    provisions: list[Rule] = []
    if of_document and (home or path.with_name("rules.jsonl").is_file()):
        provisions = provisions_in(read_models(Rule, path.with_name("rules.jsonl")))
    elif of_document:
        provisions, placed = rules_from_passages(entries.spec, path.name)
        entries = replace(entries, spec=placed)
        text = entries.text()
    elif not entries.spec.rules:
        raise entries.file.error((), "has no rules. Add a list under `rules:`.")
    earlier = read_model(Audit, home.path / "audit.json") if home else None
    rulebook = Rulebook(
        title=(None if home and provisions else entries.spec.title) or (home.manifest.title if home else path.stem),
        language=config.language or (home.manifest.language if home and provisions else "en"),
        sources=reading.sources,
        rules=tuple(provisions),
        pages=earlier.pages if earlier else (),
        report=(earlier and earlier.reading) or ReadingReport(numbering="numbered", gaps=(), unassigned_share=0),
    )
    # A document's rules.yaml is a correction of what its provisions, stored replies and joined specs give.
    replies, specs = Replies(stored_replies(home.path) if home else ()), joined_specs(home) if home else {}
    flags = [flag for flag in ("endpoint", "batch", "authored") if getattr(request.config, flag)]
    if flags and of_document:
        raise InputError(f"--{flags[0]}: these rules are a document's. Build the document itself, or leave it out.")
    authoring = stored_work(home.path) if home and not flags else authoring_of(request)
    understood = understand(
        provisions, rulebook.language, replies, list(specs.values()) if provisions else [entries], authoring
    )
    corrected = join(provisions, [entries]) if provisions else None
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
    kept = (kept_files(home) | {name: read_spec(home.path / name)[0] for name in specs}) if home else {}
    kept |= gym_files(authoring)
    return Built(
        kind="rulebook" if provisions else "spec",
        title=rulebook.title,
        language=rulebook.language,
        sources=reading.sources,
        splits=compiled.splits,
        audit=compiled.audit.model_copy(update={"reading": earlier and earlier.reading}),
        config=config,
        rules=compiled.rules,
        norms=compiled.executable,
        norms_edited=reading.edited or bool(provisions and not home),
        files={SPEC: text, **kept},
    )


def _read(request: BuildRequest) -> _Reading:
    """The spec to build. An edit to the rules.yaml of the gym that will be replaced is used, or stops the build."""
    path, earlier = request.sources[0], request.earlier
    home = GymFolder(path.parent) if path.name == SPEC and (path.parent / MANIFEST).is_file() else None
    text, own = read_spec(path, None if home else request)
    sources: tuple[SourceFile, ...] = (own,)
    edited = False
    if home:
        in_place = home.path.resolve() == request.out.resolve()
        if not in_place:
            request.progress.note(f"{home.path} stays as it is. To rebuild it, add --out {home.path}.")
        originals = tuple(source for source in home.manifest.sources if source.name != SPEC)
        sources, edited = home.manifest.sources if in_place else (*originals, own), home.edited_spec() is not None
    if earlier and (held := earlier.edited_spec()) is not None and held != path.read_bytes():
        hashes = {source.sha256 for source in earlier.manifest.sources}
        if own.sha256 in hashes:
            path, home, sources, edited = earlier.path / SPEC, earlier, earlier.manifest.sources, True
            text = decode(held, path, note=request.progress.note)
            request.progress.note(f"{path} was edited, and is built in place of {own.name}.")
        elif hashlib.sha256(held).hexdigest() not in hashes:
            cure = f"Copy it over {path}, or delete it, or give --out a new folder."
            raise InputError(f"{earlier.path / SPEC}: was edited, and {path} has changed too. {cure}")
    return _Reading(path, text, sources, edited, home)
