"""Turn the statements of a rulebook into norms, and say why the others were skipped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gymc.compiler.english.verbs import verb_indices
from gymc.compiler.english.words import NotUnderstoodError, render
from gymc.compiler.norms.facts import FactSheet
from gymc.compiler.norms.grammar import Parse, parse
from gymc.compiler.norms.lists import Item, Sentence
from gymc.compiler.norms.qualifiers import Qualifiers
from gymc.compiler.norms.statements import Statement, alternative_words, statements
from gymc.types.frozen import Frozen
from gymc.types.norm import Condition, Norm
from gymc.types.rule import Rule, Span

MOST_FACTS = 6
MOST_WORDS = 200


class Skipped(Frozen):
    """A sentence that sets a duty and has no norm."""

    rule: str
    span: Span
    text: str
    reason: str


@dataclass(frozen=True)
class Extraction:
    norms: tuple[Norm, ...]
    skipped: tuple[Skipped, ...]

    def replaced_by(self, norms: Sequence[Norm]) -> Extraction:
        """With a person's norms in place of these. A sentence is skipped if, and only if, none of theirs covers it."""
        covered = {(norm.rule, span.start) for norm in norms for span in norm.spans}
        removed = [
            Skipped(rule=norm.rule, span=norm.spans[-1], text=norm.passage, reason="was removed from rules.yaml")
            for norm in self.norms
        ]
        left = tuple(s for s in (*self.skipped, *removed) if (s.rule, s.span.start) not in covered)
        return Extraction(tuple(norms), left)


def extract_norms(rules: Sequence[Rule]) -> Extraction:
    qualifiers = Qualifiers(rules)
    open_ended = {rule.id for rule in rules if not rule.text.rstrip("”\"')").endswith(".")}
    norms: list[Norm] = []
    skipped: list[Skipped] = []
    for rule in rules:
        at_path: Counter[str] = Counter()
        for statement in statements(rule):
            last = statement.sources[-1]
            at_path[last.clause.path] += 1
            name = f"{rule.id}{last.clause.path}#{at_path[last.clause.path]}"
            try:
                if rule.parent in open_ended or (rule.id in open_ended and last.words[-1].end >= len(rule.text) - 6):
                    raise NotUnderstoodError("is part of a sentence that runs over several rules")
                norms.append(_norm(name, rule, statement, qualifiers))
            except NotUnderstoodError as error:
                span = rule.span(last.start, last.end)
                skipped.append(Skipped(rule=rule.id, span=span, text=render(statement.words), reason=str(error)))
    return Extraction(tuple(norms), tuple(skipped))


def _norm(name: str, rule: Rule, statement: Statement, qualifiers: Qualifiers) -> Norm:
    if statement.problem:
        raise NotUnderstoodError(statement.problem)
    shown = [*statement.sources, *_sentences_of(statement.listed + statement.alternatives)]
    if sum(len(sentence.words) for sentence in shown) > MOST_WORDS:
        raise NotUnderstoodError(f"is longer than {MOST_WORDS} words")
    own = statement.sources[-1]
    readings = [(s.clause, parse(words)) for s, words in alternative_words(statement) or [(own, statement.words)]]
    parsed = readings[0][1]
    if len(readings) > 1 and any(_is_qualified(other, like=parsed) for _, other in readings):
        raise NotUnderstoodError("an alternative has a condition of its own")
    if statement.listed and parsed.tail is None:
        raise NotUnderstoodError("cannot tell what its list belongs to")

    sheet = FactSheet(rule)
    when: list[Condition | str] = [sheet.add_purpose(parsed.subject, words, own.clause) for words in parsed.purposes]
    when += [sheet.add_clause("condition", words, own.clause) for words in parsed.conditions]
    acts = tuple(sheet.add_act(reading, clause) for clause, reading in readings)
    # An exception to a ban speaks of the banned act, and makes no sense where that never happened.
    context = acts if parsed.forbidden and not sheet.facts[-1].measure else ()
    unless: list[Condition | str] = []
    if parsed.tail is not None:
        role, parts, needs = ("exception", unless, context) if parsed.tail_excepts else ("condition", when, ())
        if statement.listed:
            parts.append(sheet.add_list(role, parsed.tail, statement.listed, needs))
        else:
            parts.append(sheet.add_clause(role, parsed.tail, own.clause, needs))
    unless += [sheet.add_clause("exception", words, own.clause, context) for words in parsed.exceptions]
    unless += [sheet.add_proviso(words, own.clause, context) for words in parsed.provisos]
    if sum(fact.assumed is None for fact in sheet.facts) > MOST_FACTS:
        raise NotUnderstoodError(f"turns on more than {MOST_FACTS} facts")

    first = verb_indices(parsed.act)[0]
    verb = render(parsed.act[first : first + 1 + (parsed.act[first].low == "be")]).lower()
    provisos = " ".join(map(render, parsed.provisos))
    if doubt := qualifiers.doubt(rule, own.clause, [(s.start, s.end) for s in shown], verb, provisos):
        raise NotUnderstoodError(doubt)
    return Norm(
        id=name,
        rule=rule.id,
        citation=rule.label + own.clause.path,
        modality="must not" if parsed.forbidden else "must",
        passage=_passage(rule, shown, whole_list=bool(statement.listed + statement.alternatives)),
        spans=tuple(rule.span(sentence.start, sentence.end) for sentence in shown),
        when=Condition(need="all", of=tuple(when)),
        act=Condition(need="any", of=acts),
        unless=Condition(need="any", of=tuple(unless)),
        facts=tuple(sheet.facts),
    )


def _is_qualified(alternative: Parse, *, like: Parse) -> bool:
    return alternative.tail is not None or alternative.forbidden or replace(alternative, act=like.act) != like


def _sentences_of(items: tuple[Item, ...]) -> Iterator[Sentence]:
    for item in items:
        for sentence in item.sentences:
            yield sentence
            yield from _sentences_of(sentence.items)


def _passage(rule: Rule, shown: list[Sentence], *, whole_list: bool) -> str:
    lines: list[str] = []
    for sentence in shown:
        text = rule.text[sentence.start : sentence.clause.end if sentence.connector and whole_list else sentence.end]
        # The first line carries its whole path, since the clauses above it are not shown.
        lines.append(f"{sentence.clause.marker if lines else sentence.clause.path} {text}".strip())
    return "\n".join(lines).rstrip(";,.") + "."
