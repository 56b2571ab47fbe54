"""Write the facts of a norm from the parts of its sentence."""

from __future__ import annotations

import re

from gymc.compiler.english import lexicon, tables
from gymc.compiler.english.clauses import affirm_and_deny, conjuncts, finite_verb
from gymc.compiler.english.nouns import Subject, brought_up, definite, existential, taken_as_known
from gymc.compiler.english.quantities import SLOT, find_limit, has_waiting_time, read_quantity
from gymc.compiler.english.verbs import does_not_happen, happens, verb_indices
from gymc.compiler.english.words import (
    COMMA,
    NotUnderstoodError,
    Words,
    as_sentence,
    find,
    has,
    low_at,
    render,
    require_plain,
    supplied,
)
from gymc.compiler.norms.grammar import Parse
from gymc.compiler.norms.lists import Item, Need, joined_by, only_sentence
from gymc.types.norm import Condition, Fact, Measure
from gymc.types.rule import Clause, Rule

_LIST_PHRASE = re.compile(
    r"(?:(?:at least )?(one or more|one|any|either|all|each|both) of )?the following(?: \w+)?"
    r"(?: (?:is|are) (?:met|satisfied|true)| appl(?:y|ies))"
)
_DEADLINE = ("within", "no")


class FactSheet:
    """The facts of one norm, in the order in which they were added."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.facts: list[Fact] = []
        self._introduced: dict[str, str | None] = {}
        """For each thing that a fact has brought up, the fact that it depends on, if any."""

    def add(
        self,
        role: str,
        clause: Clause,
        affirmed: Words,
        denied: Words,
        *,
        assumed: bool | None = None,
        measure: Measure | None = None,
        presupposes: tuple[str, ...] = (),
    ) -> str:
        name = f"{role}_{1 + sum(fact.name.startswith(role) for fact in self.facts)}"
        own = [word for word in affirmed if clause.start <= word.start < clause.end] or [
            word for word in affirmed if word.start >= 0
        ]
        done = {lexicon.base(word.low) for word in affirmed if lexicon.is_participle(word.low)}
        needed = {self._introduced.get(word) for word in taken_as_known(affirmed) | done}
        fact = Fact(
            name=name,
            citation=self.rule.label + clause.path,
            span=self.rule.span(min(word.start for word in own), max(word.end for word in own)),
            affirmed=as_sentence(affirmed),
            denied=as_sentence(denied),
            unknown=as_sentence(_not_known(min(affirmed, denied, key=lambda words: has(words, {"not"})))),
            measure=measure,
            assumed=assumed,
            presupposes=tuple(sorted({*presupposes, *filter(None, needed)})),
        )
        self.facts.append(fact)
        # "The bite" and "is filed late" lean on "a dog bites" and "is filed" as "the ladder" does on "a ladder".
        verb = finite_verb(affirmed) or 0
        verbs = [word.low for word in affirmed[verb : verb + 2] if word.low not in tables.FUNCTION_WORDS][:1]
        for word in (*brought_up(affirmed[:verb]), *brought_up(affirmed[verb:]), *map(lexicon.base, verbs)):
            self._introduced.setdefault(word, None if assumed is not None or measure else name)
        return name

    def add_act(self, parse: Parse, clause: Clause) -> str:
        subject = self._mention(parse.subject)
        deadlines = [lexicon.uncapitalised(s) for s in parse.settings if s[0].low in _DEADLINE]
        front = [w for s in parse.settings if s[0].low not in _DEADLINE for w in (*lexicon.uncapitalised(s), COMMA)]
        act = [*parse.act, *(word for deadline in deadlines for word in deadline)]
        done = existential(act) if parse.forbidden else act
        measure = None
        if len(verb_indices(act)) == 1 and (
            limit := find_limit(done, forbidden=parse.forbidden, subject_head=subject.head)
        ):
            before, _, after = as_sentence([*front, *happens(subject, limit.phrase)]).partition(SLOT.text)
            measure = Measure(
                comparison=limit.comparison, limits=limit.limits, before=before, after=after, sharp=limit.sharp
            )
        elif not parse.forbidden and has(act[: find(act, tables.RELATIVES)], tables.NEGATIONS - {"without"}):
            raise NotUnderstoodError("has a numeric limit that is not understood")
        if parse.forbidden and has_waiting_time(act) and (measure is None or measure.sharp):
            raise NotUnderstoodError("has a waiting time that is not understood")
        affirmed, denied = [*front, *happens(subject, done)], [*front, *does_not_happen(subject, act)]
        return self.add("act", clause, affirmed, denied, measure=measure)

    def _mention(self, subject: Subject) -> Subject:
        if subject.head not in self._introduced or len(subject.words) > 6 or subject.head not in tables.PEOPLE:
            return subject
        already = any(render(subject.words).lower() in fact.affirmed.lower() for fact in self.facts)
        return Subject(definite(subject.words), subject.many, subject.head) if already else subject

    def add_purpose(self, subject: Subject, purpose: Words, clause: Clause) -> str:
        require_plain(purpose)
        if (
            lexicon.singular(subject.head) not in tables.PEOPLE
            or purpose[verb_indices(purpose)[0]].low not in tables.UNDERTAKING
        ):
            raise NotUnderstoodError("sets a precondition or gives a reason, which is not a duty by itself")
        words = happens(subject, purpose)
        return self.add("condition", clause, words, does_not_happen(subject, purpose), assumed=True)

    def add_clause(self, role: str, words: Words, clause: Clause, presupposes: tuple[str, ...] = ()) -> Condition | str:
        require_plain(words)
        names = []
        for part in conjuncts(words):
            needed = (*presupposes, *self._limits_in_play(part))
            names.append(self.add(role, clause, *affirm_and_deny(part), presupposes=needed))
        return names[0] if len(names) == 1 else Condition(need="all", of=tuple(names))

    def _limits_in_play(self, words: Words) -> list[str]:
        """A second limit in the same unit could contradict a value that keeps the first."""
        units = {read[0].unit for index in range(len(words)) if (read := read_quantity(words, index))}
        return [f.name for f in self.facts if f.measure and units & {limit.unit for limit in f.measure.limits}]

    def add_list(self, role: str, stem: Words, items: tuple[Item, ...], presupposes: tuple[str, ...]) -> Condition:
        """The clauses that `stem` and each item make together."""
        need = joined_by(items)
        if announced := _LIST_PHRASE.fullmatch(render(stem).lower()):
            said: Need | None = (
                None if not announced[1] else "all" if announced[1] in ("all", "each", "both") else "any"
            )
            if said and need and said != need:
                raise NotUnderstoodError("its lead-in and its list disagree on all or any")
            stem, need = [], said or need
        if need is None:
            raise NotUnderstoodError("its list does not say whether all items or any is meant")
        if has(stem, tables.NEGATIONS | tables.RELATIVES - {"that"}) or has(stem[1:], {"that"}):
            raise NotUnderstoodError("its lead-in does not carry over to each item")
        parts: list[Condition | str] = []
        for sentence in map(only_sentence, items):
            words = [*stem, *lexicon.uncapitalised(sentence.words)]
            if sentence.items:
                parts.append(self.add_list(role, words, sentence.items, presupposes))
            else:
                parts.append(self.add_clause(role, words, sentence.clause, presupposes))
            stem = definite(stem) if stem else stem
        return Condition(need=need, of=tuple(parts))

    def add_proviso(self, words: Words, clause: Clause, presupposes: tuple[str, ...]) -> str:
        """Leave given by someone can be varied. What another provision says is unknown, so it is held not to apply."""
        verb = find(words, tables.AUTHORISING | tables.PROVIDING) or 0
        rest = [word for word in words[verb + 1 :] if word.low != "otherwise"]
        rest = rest[3:] if render(rest[:3]) == "to do so" else rest
        if rest:
            require_plain(rest)
            if has(rest, {","}) and not has(rest, tables.CONJUNCTIONS):
                raise NotUnderstoodError("has an exception that is not understood")
        source = [words[verb].as_(words[verb].low), *rest]
        by_someone = words[verb].low in tables.AUTHORISING and low_at(rest, 0) in ("by", "") and _names_no_text(rest)
        tense = "has been" if by_someone else "that covers this case is"
        affirmed, denied = ([*supplied(f"{article} exception {tense}"), *source] for article in ("an", "no"))
        if by_someone:
            return self.add("exception", clause, affirmed, denied, presupposes=presupposes)
        return self.add("exception", clause, affirmed, denied, assumed=False)


def _not_known(clause: Words) -> Words:
    set_off = [COMMA] if clause[0].low in tables.SETTING_OPENERS else []
    return [*supplied("it is not known whether"), *set_off, *lexicon.uncapitalised(clause)]


def _names_no_text(words: Words) -> bool:
    return not re.search(r"[§\d(]|\b(paragraph|section|rule|law|part|article)s?\b", render(words).lower())
