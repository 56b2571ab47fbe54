"""Notice text elsewhere that may excuse what a sentence demands. A dropped exception makes a wrong label."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.sentences import all_sentences
from gymc.types.rule import Clause, Rule

_EXCUSES = re.compile(
    r"\b(notwithstanding|however|nevertheless|despite|need not|exempt\w*|waived?|not required|in lieu|instead|"
    r"(?:does|do|shall|will) not (?:apply|prohibit|prevent|require|preclude)|(?:is|are) not applicable|may deviate|"
    r"in compliance with the requirement|fulfills|(?:an|the only|one) exception|exceptions?(?=:|\.| is| are| to)|"
    r"optional|excused|excluded|(?:does|do) not (?:have|need) to|appl(?:y|ies) only|only appl(?:y|ies)|"
    r"nothing in|not (?:a|an) (?:violation|foul|offence|offense|breach|infraction))\b",
    re.IGNORECASE,
)
_PERMITS = re.compile(r"(?<!\bno )\b(?:may|can)\b(?! not| only| \d)|\b(?:is|are) (?:allowed|permitted)\b")
_NO_PERMISSION = re.compile(r"(^No|, no) .* may\b|^(For (the )?purposes of [^,]+, )?[^,]+ means ")
_TURNS = re.compile(r"(But|Except|Unless|Otherwise|Alternatively|Or|If|When|Where|Should|Provided|This|These|In)\b")
_SETS_A_SCENE = re.compile(r"\b(if|when|whenever|unless|in the event|in case)\b", re.IGNORECASE)
_POINTS_BACK = re.compile(r"\b(it|they|them|these|those|its|such)\b", re.IGNORECASE)
_PARAGRAPH = re.compile(r"(?<![\w)])\((\w{1,4})\)")
_WHOLE_RULE = re.compile(r"\bthis (section|rule|article|law|regulation)\b(?<!of this section)", re.IGNORECASE)
_NUMBER = re.compile(r"(?:§§? ?|\b(?:[Rr]ule|[Ss]ection|[Aa]rticle|[Ll]aw)s? )(\d+(?:\.\d+)*)|(\d+(?:\.\d+)+)")


@dataclass(frozen=True)
class _Sentence:
    clause: Clause
    start: int
    text: str
    reach: int
    """Where its clause ends, with all the clauses under it."""
    excuses: bool
    permits: bool
    turns: bool
    sets_a_scene: bool


def _read(rule: Rule) -> Iterator[_Sentence]:
    for clause, start, end in all_sentences(rule):
        text = rule.text[start:end]
        permits = bool(_PERMITS.search(text)) and not _NO_PERMISSION.search(text)
        marks = (bool(_EXCUSES.search(text)), permits, bool(_TURNS.match(text)), bool(_SETS_A_SCENE.search(text)))
        yield _Sentence(clause, start, text, _reach(clause), *marks)


def _reach(clause: Clause) -> int:
    return _reach(clause.children[-1]) if clause.children else clause.end


class Qualifiers:
    """The sentences of a rulebook that excuse or permit something, or set a scene."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._marked: dict[str, list[_Sentence]] = {}
        self._excused_by: dict[str, str] = {}
        by_number: dict[str, list[str]] = {}
        for rule in rules:
            by_number.setdefault(re.sub(r"^\D+", "", rule.label).rstrip("."), []).append(rule.id)
        for previous, rule in zip([None, *rules], rules, strict=False):
            self._marked[rule.id] = [s for s in _read(rule) if s.excuses or s.permits or s.turns or s.sets_a_scene]
            for sentence in self._marked[rule.id]:
                named = [m[1] or m[2] for m in _NUMBER.finditer(sentence.text)] if sentence.excuses else []
                targets = [target for number in named for target in by_number.get(number, ())]
                if rule.parent and (sentence.excuses or sentence.permits):
                    targets.append(rule.parent)
                opens_rule = sentence.start == rule.clauses[0].start
                if previous and opens_rule and _EXCUSES.match(sentence.text) and not named:
                    targets.append(previous.id)
                self._excused_by.update({target: rule.label for target in targets if target != rule.id})

    def doubt(
        self, rule: Rule, clause: Clause, covered: Sequence[tuple[int, int]], verb: str, provisos: str
    ) -> str | None:
        """Why a norm that rests on the `covered` stretches of `rule` may have an exception that it lacks."""
        if rule.id in self._excused_by:
            return f"{self._excused_by[rule.id]} may make an exception to it"
        if self._leans_on_earlier_text(rule, clause, *min(covered)):
            return "may hold only in a situation that an earlier sentence sets"
        starts, later = {start for start, _ in covered}, range(max(covered)[1], _reach(clause))
        same_act = re.compile(rf"\b(?:may|can|to)(?:, [^,]+,| \w+ly| also)? {re.escape(verb)}\b")
        for other in self._marked[rule.id]:
            # A paragraph that the norm names as its exception is ruled out in every scenario.
            if other.start in starts or (provisos and f"({_top(other.clause)})" in provisos):
                continue
            if other.start in later and (other.permits or other.turns):
                return "a later sentence may make an exception to it"
            if other.excuses and _reaches(other, clause):
                return "another sentence of the rule may make an exception to it"
            if other.permits and same_act.search(other.text):
                return "another sentence of the rule may permit the same act"
        return None

    def _leans_on_earlier_text(self, rule: Rule, clause: Clause, start: int, stop: int) -> bool:
        """Earlier text stands before the passage in its own clause, in a clause above it, or in the rule above."""
        opening = rule.text[start:stop]
        pronouns = _POINTS_BACK.finditer(opening) if start > clause.start else ()
        if any(_is_first_mention(pronoun, opening) for pronoun in pronouns):
            return True
        earlier = (sentence for sentence in self._marked[rule.id] if sentence.start < start < sentence.reach)
        return any(sentence.sets_a_scene for sentence in (*earlier, *self._marked.get(rule.parent or "", ())))


def _is_first_mention(pronoun: re.Match[str], sentence: str) -> bool:
    """ "Whether it is safe" inside a sentence has that sentence's object to stand for. Others may not."""
    return not sentence[: pronoun.start()].endswith(("whether ", "unless ", "if "))


def _top(clause: Clause) -> str:
    found = re.search(r"\w+", clause.path)
    return found[0] if found else ""


def _reaches(excuse: _Sentence, clause: Clause) -> bool:
    """An excuse that names paragraphs reaches those, and its own. One that names none may reach any."""
    named = _PARAGRAPH.findall(excuse.text)
    if not named or "through" in excuse.text or _WHOLE_RULE.search(excuse.text):
        return True
    return _top(clause) in (*named, _top(excuse.clause))
