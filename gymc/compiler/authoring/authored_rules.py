"""A document's authored rules: those that are stored, and new drafts of the provisions that have none."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property

from gymc.compiler.authoring.author import Authoring
from gymc.compiler.authoring.draft_file import DRAFTS, Edition, StoredDraft, drafts_text, fingerprint, read_drafts
from gymc.compiler.authoring.draft_specs import DraftError, DraftFile, entries_of, labels_of
from gymc.compiler.authoring.drafting import draft_rules
from gymc.compiler.authoring.excerpt_draft import CHECKED, LEFT_OUT, ExcerptDraft, cited
from gymc.compiler.authoring.expressions import Fields, sets
from gymc.compiler.authoring.fragments import NumberedExcerpt, TextFragment, excerpts_of
from gymc.compiler.reading import Rulebook
from gymc.compiler.rules.corrections import EDITED
from gymc.compiler.rules.joining import Entries
from gymc.compiler.rules.specfile import SpecFile
from gymc.config import BuildConfig
from gymc.errors import InputError
from gymc.types.rule import Rule, Span

STALE = "its provision has changed since it was drafted"


@dataclass(frozen=True)
class AuthoredRules:
    drafts: tuple[ExcerptDraft, ...] = ()
    """Each rule that is not used has `left out`."""
    specs: tuple[Entries, ...] = ()
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def _cited(self) -> dict[str, list[TextFragment]]:
        found: dict[str, list[TextFragment]] = {}
        for draft in self.drafts:
            numbers = {n for rule in draft.rules.values() if LEFT_OUT not in rule for n in cited(rule)}
            for fragment in (draft.excerpt.fragments[n] for n in numbers if draft.excerpt.is_own(n)):
                found.setdefault(fragment.provision.id, []).append(fragment)
        return found

    def covers(self, provision: str, span: Span) -> bool:
        """Whether an accepted rule rests on any of these words."""
        return any(each.start < span.end and span.start < each.end for each in self._cited.get(provision, ()))


def draft_missing(rulebook: Rulebook, authoring: Authoring, config: BuildConfig) -> None:
    """Asks the author, if there is one, about the provisions that are new or changed, and stores the drafts."""
    if authoring.author is None:
        return
    edition, stored = Edition.of(rulebook.rules), _stored(authoring)[1]
    earlier = [edition.found(each) for each in stored]
    wanted = _to_draft(rulebook.rules, earlier)
    if not wanted:
        return
    excerpts = excerpts_of(rulebook.rules, wanted, config.draft_words)
    new = draft_rules(
        excerpts, authoring.author, title=rulebook.title, language=rulebook.language, revisions=config.revisions
    )
    if excerpts and not new:
        raise InputError(
            "The author gave no usable reply to any request. Try a smaller --draft-words, or another model."
        )
    for draft in new:
        for name, rule in draft.rules.items():
            rule[CHECKED] = fingerprint(draft, name)
    redrafted = {name for draft in new for name in draft.excerpt.own}
    kept = [_without(each, draft, redrafted, edition) for each, draft in zip(stored, earlier, strict=True)]
    authoring.files[DRAFTS] = drafts_text([*filter(None, kept), *map(edition.stored, new)])


def _stored(authoring: Authoring) -> tuple[SpecFile, tuple[StoredDraft, ...]]:
    file = SpecFile(authoring.files.get(DRAFTS, "format_version: 3"), f"{authoring.folder}/{DRAFTS}")
    return file, read_drafts(file)


def _stale(draft: ExcerptDraft) -> set[str]:
    """The rules that cite a fragment which is gone, and those that need them."""
    present = draft.excerpt.fragments.keys()
    used = {name: rule for name, rule in draft.rules.items() if LEFT_OUT not in rule}
    return draft.resting_on([name for name, rule in used.items() if not present >= set(cited(rule))])


def _provisions_of(draft: ExcerptDraft, rules: Collection[str]) -> set[str]:
    excerpt = draft.excerpt
    return {excerpt.fragments[n].provision.id for name in rules for n in cited(draft.rules[name]) if excerpt.is_own(n)}


def _citing(draft: ExcerptDraft, provisions: Collection[str]) -> set[str]:
    return draft.resting_on([name for name in draft.rules if not _provisions_of(draft, [name]).isdisjoint(provisions)])


def _to_draft(provisions: Sequence[Rule], earlier: Sequence[ExcerptDraft]) -> set[str]:
    """What has no draft, what that may qualify, and whatever shares a rule with either."""
    drafted = {name for draft in earlier for name in draft.excerpt.own}
    new = [rule for rule in provisions if rule.id not in drafted and rule.text.strip()]
    wanted = {name for rule in new for name in (rule.id, rule.parent, *(link.rule for link in rule.references)) if name}
    for draft in earlier:
        wanted |= _provisions_of(draft, _stale(draft))
        while more := _provisions_of(draft, _citing(draft, wanted)) - wanted:
            wanted |= more
    return wanted


def _without(
    stored: StoredDraft, draft: ExcerptDraft, redrafted: Collection[str], edition: Edition
) -> StoredDraft | None:
    """Work on provisions that this build did not read stays, unless nothing else is left of its excerpt."""
    if draft.excerpt.own.isdisjoint(redrafted):
        return stored
    if not draft.excerpt.own.difference(redrafted):
        return None
    gone, keys = _citing(draft, redrafted), {edition.keys[name] for name in redrafted}
    rules = {name: rule for name, rule in draft.rules.items() if name not in gone}
    needed = draft.variables_of(rules)
    provisions = tuple(p.model_copy(update={"context": True}) if p.key in keys else p for p in stored.provisions)
    variables = {name: item for name, item in draft.variables.items() if name in needed}
    return stored.model_copy(update={"provisions": provisions, "rules": rules, "variables": variables})


def authored_rules(provisions: Sequence[Rule], language: str, authoring: Authoring) -> AuthoredRules:
    """The stored rules that this edition bears out. They are loaded and not checked again, so they always build."""
    file, stored = _stored(authoring)
    edition, taken, drafts, specs, warnings = Edition.of(provisions), dict[str, Fields | None](), [], [], []
    covered = set[str]()
    for index, each in enumerate(stored):
        draft = edition.found(each)
        # Two editions' drafts may both fit a provision. The later is the one that saw its present neighbours.
        later = {
            edition.by_key[p.key].id
            for o in stored[index + 1 :]
            for p in o.provisions
            if not p.context and p.key in edition.by_key
        }
        draft.excerpt = NumberedExcerpt(draft.excerpt.fragments, draft.excerpt.own - later)
        covered |= draft.excerpt.own
        for name in _stale(draft) | {name for name in draft.rules if not _provisions_of(draft, [name])}:
            draft.rules[name].setdefault(LEFT_OUT, STALE)
        for name in draft.resting_on([name for name, rule in draft.rules.items() if LEFT_OUT in rule]):
            draft.rules[name].setdefault(LEFT_OUT, "needs a rule that was left out")
        drafts.append(draft)
        if used := [name for name, rule in draft.rules.items() if LEFT_OUT not in rule]:
            try:
                specs.append(_spec(draft, used, dict(_renamings(draft, used, taken)), language, file, index))
            except DraftError as error:
                raise file.error(("excerpts", index, *error.place), str(error)) from None
    if stored and (missing := [rule.id for rule in provisions if rule.id not in covered and rule.text.strip()]):
        warnings.append(
            f"{len(missing)} provisions, from {missing[0]}, have no draft. Build with --endpoint or --batch."
        )
    return AuthoredRules(tuple(drafts), tuple(_counted_alike(specs)), warnings)


def _renamings(draft: ExcerptDraft, used: Sequence[str], taken: dict[str, Fields | None]) -> Iterator[tuple[str, str]]:
    """Excerpts share a variable that they declare alike. Any other name that is taken gets a suffix."""
    variables = draft.variables_of(used)
    own: dict[str, Fields | None] = {
        name: None if {"only if", "of"} & item.keys() else {k: v for k, v in item.items() if k != "from"}
        for name, item in draft.variables.items()
        if name in variables
    }
    own |= dict.fromkeys(filter(None, (sets(draft.rules[name]) for name in used)))
    for name, meaning in own.items():
        new, count = name, 1
        while (new in taken and (meaning is None or taken[new] != meaning)) or (new != name and new in own):
            new, count = f"{name}_v{count + 1}", count + 1
        taken[new] = meaning
        if new != name:
            yield name, new


def _spec(
    draft: ExcerptDraft, used: Sequence[str], renamed: dict[str, str], language: str, stored: SpecFile, index: int
) -> Entries:
    entries, labels = entries_of(draft, used, renamed), labels_of(draft)
    entries.program(language)
    assert isinstance(entries.file, DraftFile)
    stored = copy(stored)
    stored.name = f"authored/{DRAFTS}"  # Warnings are stored in the gym, so they may hold no local path.
    file = SpecFile("", stored.name)
    file.borrowed = {place: (stored, ("excerpts", index, *own)) for place, own in entries.file.ids.items()}
    origins = {
        labels[name]: entries.origin_of(name)
        + f", {EDITED}" * (draft.rules[name].get(CHECKED) != fingerprint(draft, name))
        for name in used
    }
    return Entries(entries.spec, file, origins)


def _counted_alike(specs: Sequence[Entries]) -> Iterator[Entries]:
    """A noun that one excerpt counts is counted in all, even where another took it for a unit, as with points."""
    entries = [v for each in specs for v in each.spec.variables.values() if not isinstance(v, str)]
    nouns = {form: v.counts for v in entries if v.counts for form in (v.counts, f"{v.counts}s")}
    for each in specs:
        variables = {
            name: v
            if isinstance(v, str) or v.unit not in nouns
            else v.model_copy(update={"counts": nouns[v.unit], "type": v.type or "number"})
            for name, v in each.spec.variables.items()
        }
        yield replace(each, spec=each.spec.model_copy(update={"variables": variables}))
