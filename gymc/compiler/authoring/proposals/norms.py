"""Norms that a model proposes for sentences that the extractor skipped."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import Field

from gymc.compiler.authoring.proposals import faithfulness
from gymc.compiler.authoring.proposals.parts import Part, Words, hides_logic, is_conduct, require_faithful
from gymc.compiler.authoring.proposals.replies import RefusedError, Replies, parsed
from gymc.compiler.authoring.proposals.skipped_sentences import SkippedSentence, candidates
from gymc.compiler.english import lexicon
from gymc.compiler.extraction.extract import Skipped
from gymc.compiler.rules.conversion import UNKNOWN
from gymc.compiler.tasks.split_audit import ACCEPTED
from gymc.types.frozen import Frozen
from gymc.types.norm import Condition, Fact, Norm
from gymc.types.rule import Rule

PROMPT = """Split this sentence of a rulebook into its parts. Reply with one JSON object and nothing else:

{"subject": "...", "act": FACT, "conditions": [FACT, ...], "exceptions": [FACT, ...]}

A FACT is {"quote": "...", "affirmed": "...", "denied": "..."}. The subject and each quote are copied exactly from \
the sentence. Together they cover all of it, except for "must", "shall", "may not", "no ... may", "if", "when", \
"unless", "except when", and an "and" or "or" between two conditions or two exceptions. "affirmed" states the quote as \
a fact in the present tense, in the same words and the same order, and "denied" says the opposite with one "not". The \
act's two sentences start with the subject. If the sentence sets no duty or ban, or has any other form, reply \
{"abstain": true}.

Example: If a gate is open, a keeper must close the gate unless a cart is passing.
{"subject": "a keeper", "act": {"quote": "close the gate", "affirmed": "A keeper closes the gate.", "denied": "A \
keeper does not close the gate."}, "conditions": [{"quote": "a gate is open", "affirmed": "A gate is open.", "denied": \
"A gate is not open."}], "exceptions": [{"quote": "a cart is passing", "affirmed": "A cart is passing.", "denied": "A \
cart is not passing."}]}

Sentence: """

# The sentence with each part replaced by a letter: Subject, Act, Condition, Exception.
_WHEN = r"(?:if|when|whenever|where) C(?:(?: and C)*|(?: or C)*)"
_UNLESS = r"(?:unless|except (?:if|when|where)) E(?:(?: and E)*|(?: or E)*)"
_CORE = r"(?P<duty>S (?:must|shall) A)|S (?:must not|shall not|may not|must never|shall never) A|no S (?:may|shall) A"
_FORM = re.compile(rf"(?:{_UNLESS} )?(?:{_WHEN} (?:then )?)?(?:{_CORE})(?: {_WHEN})?(?: {_UNLESS})?")


class Proposal(Frozen):
    subject: Words
    act: Part
    conditions: tuple[Part, ...] = Field((), max_length=3)
    exceptions: tuple[Part, ...] = Field((), max_length=2)


@dataclass(frozen=True)
class Proposed:
    norms: tuple[Norm, ...]
    outcomes: Counter[str]


def propose_norms(rules: Sequence[Rule], skipped: Sequence[Skipped], replies: Replies) -> Proposed:
    sentences = list(candidates(rules, skipped)) if replies else []
    answers = replies.to([PROMPT + sentence.text for sentence in sentences])
    norms, outcomes = [], Counter[str]()
    for sentence, reply in zip(sentences, answers, strict=True):
        try:
            norms.append(norm_of(sentence, parsed(Proposal, reply)))
            outcomes[ACCEPTED] += 1
        except RefusedError as error:
            outcomes[str(error)] += 1
    return Proposed(tuple(norms), outcomes)


def norm_of(sentence: SkippedSentence, proposal: Proposal) -> Norm:
    """The model says where the parts begin and end. The modality and the logic are read from the words between."""
    parts = [("A", proposal.act), *(("C", p) for p in proposal.conditions), *(("E", p) for p in proposal.exceptions)]
    places = _places(sentence.text, [*(part.quote for _, part in parts), proposal.subject])
    skeleton = _skeleton(sentence.text, places, [*(role for role, _ in parts), "S"])
    form = _FORM.fullmatch(skeleton)
    # Two lists of one role may be joined in different ways, which one all or any cannot say.
    if not form or any(len(re.findall(rf"(?<!and )(?<!or ){role}", skeleton)) > 1 for role in "CE"):
        raise RefusedError("its parts do not cover the sentence, or its words do not give them those roles")
    if hides_logic(proposal.subject) or faithfulness.denials(proposal.subject):
        raise RefusedError("a part hides a condition or an exception")
    if not is_conduct(proposal.act.quote):
        raise RefusedError("the sentence is not about conduct")

    facts: dict[str, list[Fact]] = {"C": [], "A": [], "E": []}
    for (role, part), (start, end) in sorted(zip(parts, places, strict=False), key=lambda row: row[1]):
        require_faithful(part, f"{proposal.subject} {part.quote}" if role == "A" else part.quote)
        name = {"A": "act", "C": "condition", "E": "exception"}[role]
        fact = Fact(
            name=f"{name}_{len(facts[role]) + 1}",
            citation=sentence.citation,
            span=sentence.rule.span(sentence.start + start, sentence.start + end),
            affirmed=part.affirmed,
            denied=part.denied,
            unknown=f"{UNKNOWN} {_within_a_sentence(part.affirmed)}",
            # An exception to a ban speaks of the banned act, and makes no sense where that never happened.
            presupposes=("act_1",) if role == "E" and not form["duty"] else (),
        )
        facts[role].append(fact)
    names = {role: tuple(fact.name for fact in own) for role, own in facts.items()}
    return Norm(
        id=sentence.id,
        rule=sentence.rule.id,
        citation=sentence.citation,
        modality="must" if form["duty"] else "must not",
        passage=f"{sentence.path} {sentence.text}".strip(),
        spans=(sentence.rule.span(sentence.start, sentence.start + len(sentence.text)),),
        when=Condition(need="any" if "or C" in skeleton else "all", of=names["C"]),
        act=Condition(need="any", of=names["A"]),
        unless=Condition(need="all" if "and E" in skeleton else "any", of=names["E"]),
        facts=tuple(fact for own in facts.values() for fact in own),
    )


def _places(text: str, quotes: Sequence[str]) -> list[tuple[int, int]]:
    """Where each quote stands. The longest are placed first, as "a keeper" may also be inside a condition."""
    places: dict[int, tuple[int, int]] = {}
    for index in sorted(range(len(quotes)), key=lambda index: -len(quotes[index])):
        pattern = re.compile(rf"(?<!\w){re.escape(quotes[index].rstrip('.,'))}(?!\w)", re.IGNORECASE)
        free = [
            m.span() for m in pattern.finditer(text) if all(m.end() <= s or e <= m.start() for s, e in places.values())
        ]
        if len(free) != 1:
            raise RefusedError("a part is not words of the sentence, or stands in it twice")
        places[index] = free[0]
    return [places[index] for index in range(len(quotes))]


def _skeleton(text: str, places: Sequence[tuple[int, int]], roles: Sequence[str]) -> str:
    def pieces() -> Iterator[str]:
        done = 0
        for (start, end), role in sorted(zip(places, roles, strict=True)):
            yield from (text[done:start].lower(), role)
            done = end
        yield text[done:].lower()

    return " ".join(re.sub(r"[,.]", " ", " ".join(pieces())).split())


def _within_a_sentence(sentence: str) -> str:
    first = sentence.split()[0]
    return sentence[0].lower() + sentence[1:] if first.istitle() and lexicon.is_known(first.lower()) else sentence
