"""Make one norm of a statement and of what the text around it adds."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from gymc.compiler.english.tokens import NotUnderstoodError, Words, has, render
from gymc.compiler.english.verbs import verb_indices
from gymc.compiler.extraction.context import NARROWS, Context, Scene
from gymc.compiler.extraction.exceptions import add_exception, add_proviso, rule_out
from gymc.compiler.extraction.excerpts import Excerpt, print_passage
from gymc.compiler.extraction.exemptions import is_all_that_is_named, read_exemption
from gymc.compiler.extraction.facts import FactSheet
from gymc.compiler.extraction.list_items import Sentence, walk
from gymc.compiler.extraction.pronouns import DEMONSTRATIVES, with_named_subject
from gymc.compiler.extraction.sentence_parser import Parse, parse
from gymc.compiler.extraction.statements import Statement, item_words
from gymc.compiler.extraction.trimming import without_introduction, without_practicability
from gymc.types.norm import Condition, Norm, Phrase

MOST_FACTS = 6
MOST_WORDS = 200


@dataclass
class _Draft:
    own: Sentence
    parse: Parse
    sheet: FactSheet
    excerpts: list[Excerpt]
    when: list[Condition | str] = field(default_factory=list)
    unless: list[Condition | str] = field(default_factory=list)
    presupposed: tuple[str, ...] = ()
    """An exception to a ban speaks of the banned act, and makes no sense where that never happened."""


def assemble(name: str, statement: Statement, context: Context) -> Norm:
    if statement.problem:
        raise NotUnderstoodError(statement.problem)
    own, first = statement.sources[-1], statement.sources[0]
    shown = [*statement.sources, *walk(statement.items)]
    if sum(len(sentence.words) for sentence in shown) > MOST_WORDS:
        raise NotUnderstoodError(f"is longer than {MOST_WORDS} words")
    unhedged = without_practicability(statement.words)
    words, naming = with_named_subject(unhedged, first, context)
    readings = _readings(replace(statement, words=words), alone=context.previous(first) is None)
    parsed = readings[0][1]
    excerpts = [Excerpt.whole(sentence, with_connector=bool(statement.items)) for sentence in shown]
    draft = _Draft(own, parsed, FactSheet(own, parsed, statement.sources), excerpts)

    verb = verb_indices(parsed.act)[0]
    named = render(parsed.act[verb : verb + 1 + (parsed.act[verb].low == "be")]).lower()
    excuses = list(context.excuses(shown, own, named))
    conditional = bool(parsed.conditions) or (parsed.tail is not None and not parsed.tail_excepts)
    scene = context.scene(first, conditional=conditional)
    points_back = without_introduction(statement.words)[0].low in DEMONSTRATIVES
    if statement.unread or (points_back and scene is None) or any(NARROWS.search(other.text) for other in excuses):
        scene = Scene()
    if scene and scene.sentence and scene.condition is None and first.link == "and" and not first.borrowed:
        raise NotUnderstoodError("goes on from a clause that is not understood")
    _add_conditions(draft, scene)
    if len(unhedged) < len(statement.words):
        draft.when.append(draft.sheet.add_practicability())
    act = _add_acts(draft, statement, readings)
    _add_tail(draft, statement, vary=scene is None or scene.condition is not None)
    unread = [
        s
        for s in (*statement.unread, *context.shares_an_opener(first))
        if has(s.words, {"unless", "except", "excepting", "notwithstanding"})
    ]
    _add_exceptions(draft, [*excuses, *unread], context)
    if draft.sheet.varied > MOST_FACTS:
        raise NotUnderstoodError(f"turns on more than {MOST_FACTS} facts")

    steps = [_phrase(reading.act, own) for _, reading in readings] if statement.role == "steps" else []
    subject = _phrase(parsed.subject.words, own)
    return Norm(
        id=name,
        rule=own.rule.id,
        citation=own.citation,
        modality="must not" if parsed.forbidden else "must",
        passage=print_passage(excerpts, own, naming),
        spans=tuple(own.rule.span(e.start, e.end) for e in excerpts if e.sentence.rule is own.rule),
        when=Condition(need="all", of=tuple(draft.when)),
        act=act,
        unless=Condition(need="any", of=tuple(draft.unless)),
        facts=tuple(draft.sheet.facts),
        subject=subject.model_copy(update={"text": subject.text[:1].upper() + subject.text[1:]}),
        conduct=_phrase(parsed.act, own) if len(readings) == 1 else None,
        steps=tuple(steps),
        other_rules=tuple(dict.fromkeys(e.sentence.rule.id for e in excerpts if e.sentence.rule is not own.rule)),
    )


def _readings(statement: Statement, *, alone: bool) -> list[tuple[Sentence, Parse]]:
    if statement.role in (None, "tail"):
        parsed = parse(statement.words, listed=statement.role == "tail", alone=alone)
        if statement.role == "tail" and parsed.tail is None:
            raise NotUnderstoodError("cannot tell what its list belongs to")
        return [(statement.sources[-1], parsed)]
    readings = [(sentence, parse(words)) for sentence, words in item_words(statement)]
    like = readings[0][1]
    if any(other.tail is not None or other.forbidden or replace(other, act=like.act) != like for _, other in readings):
        raise NotUnderstoodError("an alternative or step has a condition of its own")
    return readings


def _stretch(words: Words, own: Sentence) -> tuple[int, int]:
    """Where the words stand in `own`'s rule. Those that another rule or the extractor supplied stand for `own`."""
    found = [word for word in words if word.rule == own.rule.id and word.start >= 0]
    return (min(w.start for w in found), max(w.end for w in found)) if found else (own.start, own.end)


def _phrase(words: Words, own: Sentence) -> Phrase:
    return Phrase(text=render(words), span=own.rule.span(*_stretch(words, own)))


def _add_conditions(draft: _Draft, scene: Scene | None) -> None:
    sheet, own = draft.sheet, draft.own
    vary = scene is None or scene.condition is not None
    if scene and scene.sentence and scene.condition:
        draft.when.append(sheet.add_clause("condition", scene.condition[1:], scene.sentence, assumed=True))
        opener = Excerpt(replace(scene.sentence, borrowed=None), *_stretch(scene.condition, scene.sentence))
        draft.excerpts.insert(0, opener)
        draft.excerpts[:2] = sorted(draft.excerpts[:2], key=lambda e: (e.sentence.rule is own.rule, e.start))
    elif scene:
        draft.when.append(sheet.add_scope())
    draft.when += [sheet.add_purpose(draft.parse.subject, words) for words in draft.parse.purposes]
    # "The rule covers this" and "its condition is not met" would contradict each other.
    draft.when += [sheet.add_clause("condition", words, own, assumed=not vary) for words in draft.parse.conditions]


def _add_acts(draft: _Draft, statement: Statement, readings: list[tuple[Sentence, Parse]]) -> Condition:
    if statement.role == "steps":
        return Condition(need="all", of=draft.sheet.add_order(readings))
    acts = tuple(draft.sheet.add_act(reading, sentence) for sentence, reading in readings)
    if draft.parse.forbidden and not draft.sheet.facts[-1].measure:
        draft.presupposed = acts
    return Condition(need="any", of=acts)


def _add_tail(draft: _Draft, statement: Statement, *, vary: bool) -> None:
    sheet, tail, listed = draft.sheet, draft.parse.tail, statement.role == "tail"
    if tail is None:
        return
    if draft.parse.tail_excepts and listed:
        draft.unless.append(sheet.add_list("exception", tail, statement.items, draft.presupposed))
    elif draft.parse.tail_excepts:
        draft.unless.append(add_exception(sheet, tail, draft.own, draft.parse, draft.presupposed))
    elif not listed:
        draft.when.append(sheet.add_clause("condition", tail, draft.own, assumed=not vary))
    elif vary:
        draft.when.append(sheet.add_list("condition", tail, statement.items, ()))
    else:
        raise NotUnderstoodError("may hold only in a situation that other text sets")


def _add_exceptions(draft: _Draft, excuses: list[Sentence], context: Context) -> None:
    """Every exception that is understood becomes a fact. The scenario says of all others that they do not apply."""
    sheet, own, parsed = draft.sheet, draft.own, draft.parse
    draft.unless += [add_exception(sheet, words, own, parsed, draft.presupposed) for words in parsed.exceptions]
    provisos = list(parsed.provisos)
    for other in list(excuses):
        exemption = read_exemption(other, own, parsed, context)
        named = [words for words in provisos if exemption and is_all_that_is_named(words, exemption, own, context)]
        if exemption is None or (provisos and not named):
            continue
        try:
            with sheet.tentatively(most=MOST_FACTS):
                if other.items:
                    excuse: Condition | str = sheet.add_list("exception", [], other.items, draft.presupposed)
                else:
                    excuse = add_exception(sheet, exemption.words, other, parsed, draft.presupposed)
        except NotUnderstoodError:
            continue
        draft.unless.append(excuse)
        told = [other, *walk(other.items)]
        draft.excerpts += [Excerpt.whole(sentence, with_connector=True) for sentence in told]
        provisos = [words for words in provisos if words not in named]
        excuses = [sentence for sentence in excuses if sentence not in told]
    draft.unless += [add_proviso(sheet, words, draft.presupposed) for words in provisos]
    if ruled_out := rule_out(sheet, excuses, provisos, others=bool(draft.unless)):
        draft.unless.append(ruled_out)
