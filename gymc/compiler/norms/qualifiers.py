"""Notice text elsewhere that may excuse what a sentence demands. A dropped exception makes a wrong label."""

from __future__ import annotations

import re
from collections.abc import Sequence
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
_POINTS_BACK = re.compile(r"\b(it|they|them|these|such)\b", re.IGNORECASE)
_PARAGRAPH = re.compile(r"(?<![\w)])\((\w{1,4})\)")
_WHOLE_RULE = re.compile(r"\bthis (section|rule|article|law|regulation)\b(?<!of this section)", re.IGNORECASE)
_NUMBER = re.compile(r"(?:§§? ?|\b(?:[Rr]ule|[Ss]ection|[Aa]rticle|[Ll]aw)s? )(\d+(?:\.\d+)*)|(\d+(?:\.\d+)+)")


@dataclass(frozen=True)
class _Sentence:
    rule: Rule
    clause: Clause
    start: int
    text: str


class Qualifiers:
    """The sentences of a rulebook that excuse or permit something."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._own: dict[str, list[_Sentence]] = {}
        self._from_elsewhere: dict[str, str] = {}
        by_number: dict[str, list[str]] = {}
        for rule in rules:
            by_number.setdefault(re.sub(r"^\D+", "", rule.label).rstrip("."), []).append(rule.id)
        for previous, rule in zip([None, *rules], rules, strict=False):
            self._own[rule.id] = [_Sentence(rule, c, a, rule.text[a:b]) for c, a, b in all_sentences(rule)]
            for sentence in self._own[rule.id]:
                excuses = _EXCUSES.search(sentence.text)
                named = [m[1] or m[2] for m in _NUMBER.finditer(sentence.text)] if excuses else []
                targets = [target for number in named for target in by_number.get(number, ())]
                if rule.parent and (excuses or _PERMITS.search(sentence.text)):
                    targets.append(rule.parent)
                if previous and sentence is self._own[rule.id][0] and _EXCUSES.match(sentence.text) and not named:
                    targets.append(previous.id)
                self._from_elsewhere.update({target: rule.label for target in targets if target != rule.id})

    def doubt(
        self, rule: Rule, clause: Clause, covered: Sequence[tuple[int, int]], verb: str, provisos: str
    ) -> str | None:
        """Why a norm that rests on the `covered` stretches of `rule` may have an exception that it lacks."""
        if rule.id in self._from_elsewhere:
            return f"{self._from_elsewhere[rule.id]} may make an exception to it"
        if self._leans_on_earlier_text(rule, clause, covered):
            return "may hold only in a situation that an earlier sentence sets"
        end = max(stop for _, stop in covered)
        for other in self._own[rule.id]:
            if any(start <= other.start < stop for start, stop in covered):
                continue
            top = _top(other.clause)
            if top and f"({top})" in provisos:
                continue  # The norm names that paragraph, and its scenarios rule it out.
            follows = other.start >= end and other.clause.path.startswith(clause.path) and other.clause in clause.walk()
            permits = _PERMITS.search(other.text) and not _NO_PERMISSION.search(other.text)
            if follows and (permits or _TURNS.match(other.text)):
                return "a later sentence may make an exception to it"
            if _EXCUSES.search(other.text) and _reaches(other, clause):
                return "another sentence of the rule may make an exception to it"
            if permits and re.search(rf"\b(?:may|can|to)(?:, [^,]+,| \w+ly| also)? {re.escape(verb)}\b", other.text):
                return "another sentence of the rule may permit the same act"
        return None

    def _leans_on_earlier_text(self, rule: Rule, clause: Clause, covered: Sequence[tuple[int, int]]) -> bool:
        """Earlier text is what stands before the passage in its own clause, the clauses above it and the rule above."""
        start, stop = min(covered)
        earlier = [s for s in self._own[rule.id] if s.start < start and any(c is clause for c in s.clause.walk())]
        opening = rule.text[start:stop]
        own_scene = _SETS_A_SCENE.match(opening)
        if (
            earlier
            and not own_scene
            and any(_is_first_mention(found, opening) for found in _POINTS_BACK.finditer(opening))
        ):
            return True
        above = self._own.get(rule.parent or "", [])
        return any(_SETS_A_SCENE.search(sentence.text) for sentence in (*earlier, *above))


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
