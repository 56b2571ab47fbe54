"""What the text around a sentence does to it: excuse it, set its scene, or say who "he" is."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.english import word_lists
from gymc.compiler.english.negation import finite_verb
from gymc.compiler.english.tokens import Words, find, has, low_at
from gymc.compiler.extraction.fronts import is_opener
from gymc.compiler.extraction.list_items import Sentence
from gymc.compiler.extraction.modals import modal_indices, sets_a_duty
from gymc.compiler.extraction.sentence_parser import can_vary
from gymc.compiler.extraction.trimming import LONGEST_TITLE, is_in_the_same_case, without_introduction
from gymc.types.rule import Clause, Rule

_EXCUSES = re.compile(
    r"\b(notwithstanding|however|nevertheless|despite|need not|exempt\w*|waived?|not required|in lieu|instead|"
    r"(?:does|do|shall|will) not (?:apply|prohibit|prevent|require|preclude)|(?:is|are) not applicable|may deviate|"
    r"in compliance with the requirement|fulfills|(?:an|the only|one) exception|exceptions?(?=:|\.|$| is| are| to)|"
    r"optional|excused|excluded|(?:does|do) not (?:have|need) to|appl(?:y|ies) only|only appl(?:y|ies)|"
    r"(?:requirement|rule|section|paragraph|this) is (?:limited|restricted|confined) to|"
    r"nothing in|not (?:a|an) (?:violation|foul|offence|offense|breach|infraction))\b",
    re.IGNORECASE,
)
NARROWS = re.compile(r"\b(appl(?:y|ies) only|only appl(?:y|ies)|is (?:limited|restricted|confined) to)\b")
_PERMITS = re.compile(r"(?<!\bno )\b(?:may|can)\b(?! not| only| \d)|\b(?:is|are) (?:allowed|permitted)\b")
_NO_PERMISSION = re.compile(r"(^No|, no) .* may\b|^(For (the )?purposes of [^,]+, )?[^,]+ means ")
_TURNS = re.compile(r"(But|Except|Unless|Otherwise|Alternatively|Or|If|When|Where|Should|Provided|In the)\b")
_SETS_A_SCENE = re.compile(r"\b(if|when|whenever|unless|in the event|in case)\b", re.IGNORECASE)
_OPENS_A_SCENE = re.compile(
    r"([^:]{1,40}: )?(if|when|whenever|should|once|after|in the event|in case)\b", re.IGNORECASE
)
_SOFTENS = re.compile(
    r"\b(not|no|may|can|permitted|allowed|legal|lawful|acceptable|discretion|defen[cs]e|free to|entitled|suffices?)\b",
    re.IGNORECASE,
)
_NO_DUTY = re.compile(r"\bnot (prohibited|forbidden|unlawful)\b|\bno \w+ (is|are) (required|obliged)\b", re.IGNORECASE)
_OF_RULES = re.compile(r"\b(ban|requirement|restriction|prohibition|offen[cs]e|violation|this|do so)\b", re.IGNORECASE)
_APPLIES_TO = re.compile(r"\b(?<!not )appl(y|ies) (to|in|during|when|where)\b")
_CONTRASTS = {"however", "nevertheless", "despite", "instead", "in lieu", "fulfills"}
_NEARBY = 400  # Characters.
_OWN_PARAGRAPH = re.compile(r"\bthis paragraph\b", re.IGNORECASE)
_PARAGRAPH = re.compile(r"(?<![\w)])\((\w{1,4})\)")
_WHOLE_RULE = re.compile(r"\bthis (section|rule|article|law|regulation)\b(?<!of this section)", re.IGNORECASE)
_NUMBER = re.compile(r"(?:§§? ?|\b(?:[Rr]ule|[Ss]ection|[Aa]rticle|[Ll]aw)s? )(\d+(?:\.\d+)*)|(\d+(?:\.\d+)+)")


@dataclass(frozen=True)
class Scene:
    """An earlier sentence whose situation a duty may be confined to."""

    sentence: Sentence | None = None
    condition: Words | None = None
    """Its "if …", where a scenario can state that."""


def _permits(sentence: Sentence) -> bool:
    return bool(_PERMITS.search(sentence.text)) and not _NO_PERMISSION.search(sentence.text)


def _is_strict(sentence: Sentence) -> bool:
    return sets_a_duty(sentence.words) and not _NO_DUTY.search(sentence.text)


def _bears_on(other: Sentence, duty: Sentence) -> bool:
    return other.clause is duty.clause or bool(_OF_RULES.search(other.text) or _topics(other) & _topics(duty))


def _reach(clause: Clause) -> int:
    """Where the clause ends, with all the clauses under it."""
    return _reach(clause.children[-1]) if clause.children else clause.end


def number_of(rule: Rule) -> str:
    return re.sub(r"^\D+", "", rule.label).rstrip(".")


def numbers_named(text: str) -> list[str]:
    return [found[1] or found[2] for found in _NUMBER.finditer(text)]


class Context:
    def __init__(self, rules: Sequence[Rule], sentences: Iterable[Sentence]) -> None:
        self._of: dict[str, list[Sentence]] = {rule.id: [] for rule in rules}
        for sentence in sentences:
            self._of[sentence.rule.id].append(sentence)
        everything = [sentence for own in self._of.values() for sentence in own]
        self._excusing = {sentence for sentence in everything if _EXCUSES.search(sentence.text)}
        self._permitting = set(filter(_permits, everything))
        self._softening = {s for s in everything if _SOFTENS.search(s.text) and not _is_strict(s)}
        self._from_other_rules: dict[str, list[Sentence]] = {}
        by_number: dict[str, list[str]] = {}
        for rule in rules:
            by_number.setdefault(number_of(rule), []).append(rule.id)
        for previous, rule in zip([None, *rules], rules, strict=False):
            for sentence in self._of[rule.id]:
                excuses = sentence in self._excusing
                named = numbers_named(sentence.text) if excuses else []
                targets = [target for number in named for target in by_number.get(number, ())]
                if rule.parent and (excuses or sentence in self._permitting):
                    targets.append(rule.parent)
                if previous and sentence is self._of[rule.id][0] and _EXCUSES.match(sentence.text) and not named:
                    targets.append(previous.id)
                for target in set(targets) - {rule.id}:
                    self._from_other_rules.setdefault(target, []).append(sentence)

    def sentences_of(self, rule: Rule) -> list[Sentence]:
        return self._of[rule.id]

    def previous(self, sentence: Sentence) -> Sentence | None:
        """The sentence before, in the same paragraph."""
        own = self._of[sentence.rule.id]
        earlier = [other for other in own if other.clause is sentence.clause and other.start < sentence.start]
        return earlier[-1] if earlier else None

    def excuses(self, shown: Sequence[Sentence], own: Sentence, verb: str) -> Iterator[Sentence]:
        """The sentences that may make an exception to the duty in `own`, which is told by those `shown`."""
        told = {(sentence.rule.id, sentence.clause.start, sentence.start) for sentence in shown}
        later = range(max(s.end for s in shown if s.rule is own.rule), _reach(own.clause))
        same_act = re.compile(rf"\b(?:may|can|to)(?:, [^,]+,| \w+ly| also)? {re.escape(verb)}\b")
        rules = {sentence.rule.id for sentence in shown}
        elsewhere = [other for rule in sorted(rules) for other in self._from_other_rules.get(rule, ())]
        for other in (*self._of[own.rule.id], *elsewhere):
            if (other.rule.id, other.clause.start, other.start) in told:
                continue
            permits = other in self._permitting
            if (
                other.rule is not own.rule
                or (other.start in later and (permits or other.link == "but" or _TURNS.match(other.text)))
                or (other in self._excusing and _reaches(other, own))
                or (permits and same_act.search(other.text))
                or (other.start > own.start and other in self._softening and _bears_on(other, own))
            ):
                yield other

    def scene(self, first: Sentence, *, conditional: bool) -> Scene | None:
        """`first` opens a statement. One with a condition of its own stands alone, unless it says that it does not."""
        if is_in_the_same_case(first.words) and not first.link:
            return Scene()
        previous = self.previous(first)
        # "May work at home but must call in" binds only those who take the leave.
        if previous in self._permitting and (first.link or not conditional):
            return Scene()
        goes_on = first.link == "and" and not first.borrowed
        if conditional and not goes_on:
            return None
        own = self._of[first.rule.id]
        above = [s for s in own if s.start < first.start < _reach(s.clause) and s.start not in (first.borrowed or ())]
        earlier = [*self._of.get(first.rule.parent or "", ()), *above]
        for distance, sentence in enumerate(reversed(earlier)):
            opens = _OPENS_A_SCENE.match(sentence.text) and (distance < 3 or sentence.start == sentence.clause.start)
            if opens or (not distance and _SETS_A_SCENE.search(sentence.text)):
                excusing = sentence in self._excusing or sentence in self._permitting or first.link == "but"
                return Scene(sentence, None if excusing or distance > 1 else _condition(sentence))
        narrowed = any(
            _APPLIES_TO.search(s.text)
            or (
                len(s.words) <= LONGEST_TITLE
                and not finite_verb(s.words)
                and not modal_indices(s.words)
                and s.clause is first.clause
            )
            for s in above
        )
        return Scene() if narrowed or self.shares_an_opener(first) else None

    def shares_an_opener(self, first: Sentence) -> list[Sentence]:
        """The earlier clause of the same sentence, if that opens with a phrase which may reach over this one."""
        part: Sentence | None = first
        while part is not None and part.link and not first.borrowed:
            part = self.previous(part)
            if part is not None and is_opener(without_introduction(part.words)):
                return [part]
        return []


def _condition(sentence: Sentence) -> Words | None:
    words = without_introduction(sentence.words)
    opener = words[: find(words, {","}) or 0]
    after = low_at(words, len(opener) + 1)
    if (
        low_at(opener, 0) not in word_lists.CONDITION_MARKERS
        or after in word_lists.CONJUNCTIONS
        or is_opener(words[len(opener) + 1 :])
    ):
        return None
    listing = has(words[len(opener) + 1 : len(opener) + 4], {","})
    points_back = low_at(opener, 1) in word_lists.SUBJECT_PRONOUNS | {"this", "these"}
    return opener if not (listing or points_back) and can_vary(opener[1:]) else None


def top_of(clause: Clause) -> str:
    found = re.search(r"\w+", clause.path)
    return found[0] if found else ""


def _reaches(excuse: Sentence, duty: Sentence) -> bool:
    """An excuse that names paragraphs reaches those, and its own. One that names none may reach any."""
    named, text = _PARAGRAPH.findall(excuse.text), excuse.text
    if "through" in text or _WHOLE_RULE.search(text):
        return True
    if named or _OWN_PARAGRAPH.search(text):
        return top_of(duty.clause) in (*named, top_of(excuse.clause))
    # A contrast is with what stands just before it, or with something that it speaks of.
    if all(found[0].lower() in _CONTRASTS for found in _EXCUSES.finditer(text)):
        return 0 <= excuse.start - duty.end < _NEARBY or len(_topics(excuse) & _topics(duty)) > 1
    return True


def _topics(sentence: Sentence) -> set[str]:
    return {
        word.low[:5] for word in sentence.words if word.low not in word_lists.FUNCTION_WORDS | word_lists.MODALS
    } - {","}
