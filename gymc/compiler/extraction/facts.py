"""Write the facts of a norm from the parts of its sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.negation import affirm_and_deny, conjuncts, disjuncts, embedded, finite_verb
from gymc.compiler.english.nouns import brought_up, definite, existential, taken_as_known
from gymc.compiler.english.numeric_limits import SLOT, find_limit, has_waiting_time, read_quantity
from gymc.compiler.english.subjects import NounSubject
from gymc.compiler.english.tokens import (
    COMMA,
    NotUnderstoodError,
    Words,
    as_sentence,
    before_any,
    has,
    other_than,
    render,
    require_plain,
    supplied,
)
from gymc.compiler.english.verbs import does_not_happen, happens, verb_indices
from gymc.compiler.extraction.conduct import is_attainment
from gymc.compiler.extraction.list_items import ListItem, Need, Sentence, joined_by, only_sentence
from gymc.compiler.extraction.sentence_parser import Parse
from gymc.compiler.extraction.trimming import trimmed
from gymc.types.norm import Condition, Fact, Measure

_LIST_PHRASE = re.compile(
    r"(?:(?:at least )?(one or more|one|any|either|all|each|both) of )?the following(?: \w+)?"
    r"(?: (?:is|are) (?:met|satisfied|true)| appl(?:y|ies))"
)
_DEADLINE = ("within", "no")


class FactSheet:
    """The facts of one norm, in the order in which they were added."""

    def __init__(self, own: Sentence, parse: Parse, leads: Sequence[Sentence]) -> None:
        self._rules = {lead.rule.id: lead.rule for lead in leads}
        self._particular = taken_as_known([*parse.subject.words, COMMA, *parse.act])
        self.own = own
        self.facts: list[Fact] = []
        self._introduced: dict[str, str | None] = {}
        """For each thing that a fact has brought up, the fact that it depends on, if any."""

    @property
    def varied(self) -> int:
        return sum(fact.assumed is None for fact in self.facts)

    @contextmanager
    def tentatively(self, *, most: int) -> Iterator[None]:
        """Takes back what the block added if it is not understood, or leaves more than `most` facts to vary."""
        facts, introduced = list(self.facts), dict(self._introduced)
        try:
            yield
            if self.varied > most:
                raise NotUnderstoodError(f"turns on more than {most} facts")
        except NotUnderstoodError:
            self.facts, self._introduced = facts, introduced
            raise

    def add(
        self,
        role: str,
        source: Sentence,
        affirmed: Words,
        denied: Words,
        *,
        assumed: bool | None = None,
        measure: Measure | None = None,
        presupposes: tuple[str, ...] = (),
    ) -> str:
        name = f"{role}_{1 + sum(fact.name.startswith(role) for fact in self.facts)}"
        clause = source.clause
        in_rule = [word for word in affirmed if word.start >= 0 and word.rule == source.rule.id]
        own = [word for word in in_rule if clause.start <= word.start < clause.end] or in_rule
        own = own or [word for word in affirmed if word.start >= 0] or source.words
        rule = self._rules.get(own[0].rule, source.rule)
        own = [word for word in own if word.rule == rule.id] or source.words
        done = {lexicon.base(word.low) for word in affirmed if lexicon.is_participle(word.low)}
        needed = {self._introduced.get(word) for word in taken_as_known(affirmed) | done}
        plainer = min(affirmed, denied, key=lambda words: has(words, {"not"}))
        fact = Fact(
            name=name,
            citation=source.citation,
            span=rule.span(min(word.start for word in own), max(word.end for word in own)),
            rule=None if rule is self.own.rule else rule.id,
            affirmed=as_sentence(affirmed),
            denied=as_sentence(denied),
            unknown=as_sentence([*supplied("it is not known whether"), *embedded(plainer)]),
            measure=measure,
            assumed=assumed,
            presupposes=tuple(sorted({*presupposes, *filter(None, needed)})),
        )
        self.facts.append(fact)
        # "The bite" and "is filed late" lean on "a dog bites" and "is filed" as "the ladder" does on "a ladder".
        verb = finite_verb(affirmed) or 0
        verbs = [word.low for word in affirmed[verb : verb + 2] if word.low not in word_lists.FUNCTION_WORDS][:1]
        for word in (*brought_up(affirmed[:verb]), *brought_up(affirmed[verb:]), *map(lexicon.base, verbs)):
            self._introduced.setdefault(word, None if assumed is not None or measure else name)
        return name

    def add_act(self, parse: Parse, source: Sentence) -> str:
        subject = self._mention(parse.subject)
        deadlines = [lexicon.uncapitalised(s) for s in parse.settings if s[0].low in _DEADLINE]
        front = [w for s in parse.settings if s[0].low not in _DEADLINE for w in (*lexicon.uncapitalised(s), COMMA)]
        act = [*parse.act, *(word for deadline in deadlines for word in deadline)]
        _require_clear_exclusion(act, forbidden=parse.forbidden)
        done = existential(act) if parse.forbidden else act
        measure = None
        if (
            len(verb_indices(act)) == 1
            and not subject.counted
            and (limit := find_limit(done, forbidden=parse.forbidden, subject_head=subject.head))
        ):
            before, _, after = as_sentence([*front, *happens(subject, limit.phrase)]).partition(SLOT.text)
            measure = Measure(
                comparison=limit.comparison, limits=limit.limits, before=before, after=after, sharp=limit.sharp
            )
        elif not parse.forbidden and has(before_any(act, word_lists.SUBORDINATORS), word_lists.NEGATIONS - {"without"}):
            raise NotUnderstoodError("has a numeric limit that is not understood")
        if parse.forbidden and has_waiting_time(act) and (measure is None or measure.sharp):
            raise NotUnderstoodError("has a waiting time that is not understood")
        affirmed, denied = [*front, *happens(subject, done)], [*front, *does_not_happen(subject, act)]
        return self.add("act", source, affirmed, denied, measure=measure)

    def _mention(self, subject: NounSubject) -> NounSubject:
        if subject.head not in self._introduced or len(subject.words) > 6 or subject.head not in word_lists.PEOPLE:
            return subject
        already = any(render(subject.words).lower() in fact.affirmed.lower() for fact in self.facts)
        return NounSubject(definite(subject.words), subject.many, subject.head) if already else subject

    def add_order(self, steps: Sequence[tuple[Sentence, Parse]]) -> tuple[str, ...]:
        """For each step but the last, whether it comes before the next."""
        names = []
        for (_, earlier), (source, later) in pairwise(steps):
            first = happens(self._mention(earlier.subject), earlier.act)
            second = happens(replace(later.subject, words=definite(later.subject.words)), later.act)
            if has([*first, *second], word_lists.SUBORDINATORS | {"before", "after", ","}) or earlier.settings:
                raise NotUnderstoodError("a step has a time or a clause of its own")
            affirmed, denied = ([*first, *supplied(order), *second] for order in ("before", "after"))
            names.append(self.add("order", source, affirmed, denied))
            self.facts[-1] = self.facts[-1].model_copy(update={"presupposes": (), "citation": self.own.citation})
        return tuple(names)

    def add_scope(self) -> str:
        """For a duty that may hold only in a situation which a scenario cannot restate."""
        affirmed, denied = (supplied(f"the situation {is_} one that the rule covers") for is_ in ("is", "is not"))
        return self.add("condition", self.own, affirmed, denied, assumed=True)

    def add_practicability(self) -> str:
        """For a duty that holds only so far as it can be kept."""
        affirmed, denied = (
            supplied(f"{all_} that the rule asks is reasonably practicable") for all_ in ("all", "not all")
        )
        return self.add("condition", self.own, affirmed, denied, assumed=True)

    def add_purpose(self, subject: NounSubject, purpose: Words) -> str:
        require_plain(purpose)
        verb = purpose[verb_indices(purpose)[0]].low
        if lexicon.singular(subject.head) in word_lists.PEOPLE and verb in word_lists.UNDERTAKING:
            affirmed, denied = happens(subject, purpose), does_not_happen(subject, purpose)
        elif is_attainment(purpose) or has(purpose, {"this", "so", "it", "them", "these"}):
            raise NotUnderstoodError("sets a precondition or gives a reason, which is not a duty by itself")
        else:
            affirmed, denied = ([*supplied(f"the aim {is_} to"), *purpose] for is_ in ("is", "is not"))
        return self.add("condition", self.own, affirmed, denied, assumed=True)

    def add_clause(
        self, role: str, words: Words, source: Sentence, presupposes: tuple[str, ...] = (), *, assumed: bool = False
    ) -> Condition | str:
        """`assumed` makes the clause true in every scenario."""
        if assumed:
            return self.add(role, source, *affirm_and_deny(disjuncts(words)[0]), assumed=True)
        either: list[Condition | str] = []
        for alternative in disjuncts(words):
            require_plain(alternative)
            names = []
            for part in conjuncts(alternative):
                needed = (*presupposes, *self._limits_in_play(part))
                names.append(self.add(role, source, *affirm_and_deny(part, self._particular), presupposes=needed))
            either.append(names[0] if len(names) == 1 else Condition(need="all", of=tuple(names)))
        return either[0] if len(either) == 1 else Condition(need="any", of=tuple(either))

    def _limits_in_play(self, words: Words) -> list[str]:
        """A second limit in the same unit could contradict a value that keeps the first."""
        units = {read[0].unit for index in range(len(words)) if (read := read_quantity(words, index))}
        return [f.name for f in self.facts if f.measure and units & {limit.unit for limit in f.measure.limits}]

    def add_list(self, role: str, stem: Words, items: tuple[ListItem, ...], presupposes: tuple[str, ...]) -> Condition:
        """The clauses that `stem` and each item make together."""
        need = joined_by(items)
        if announced := _LIST_PHRASE.fullmatch(render(stem).lower()):
            said: Need | None = (
                None if not announced[1] else "all" if announced[1] in ("all", "each", "both") else "any"
            )
            if said and need and said != need:
                raise NotUnderstoodError("its lead-in and its list disagree on all or any")
            stem, need = [], said or need or ("all" if stem[-2].low == "are" else None)
        subjects = {render(item.sentences[0].words[:2]).lower() for item in items if item.sentences}
        if role == "condition" and need == "all" and not (announced or stem) and len(items) > 2 and len(subjects) > 1:
            raise NotUnderstoodError('its "and" may list separate cases')
        if need is None:
            raise NotUnderstoodError("its list does not say whether all items or any is meant")
        if has(stem, word_lists.NEGATIONS | word_lists.RELATIVES - {"that"}) or has(stem[1:], {"that"}):
            raise NotUnderstoodError("its lead-in does not carry over to each item")
        parts: list[Condition | str] = []
        for sentence in map(only_sentence, items):
            words = trimmed([*stem, *lexicon.uncapitalised(sentence.words)])
            if sentence.items:
                parts.append(self.add_list(role, words, sentence.items, presupposes))
            else:
                parts.append(self.add_clause(role, words, sentence, presupposes))
            stem = definite(stem) if stem else stem
        return Condition(need=need, of=tuple(parts))


def _require_clear_exclusion(act: Words, *, forbidden: bool) -> None:
    """Abstains where "other than …" could narrow another act or the subject, or is an exception to a duty."""
    if (at := other_than(act)) is None:
        return
    before, after = act[:at], [word for word in act[at + 1 :] if word.low != "than"]
    several = len(verb_indices(before)) > 1 or has(before, word_lists.SUBORDINATORS | {"before", "after"})
    circumstance = has(after[:1], word_lists.PREPOSITIONS | word_lists.SUBORDINATORS | {"as"})
    trailing = has(before[-1:], {","}) and not has(after, {","}) and not circumstance
    if several or trailing or (circumstance and not forbidden):
        raise NotUnderstoodError('cannot tell what its "other than" belongs to')
