"""Find the one answer that a response asserts, among all that it mentions.

Reasoning may come first, doubt and name other answers. Once the answer is given, nothing may rival it or take it back,
unless the response says that it was a mistake and declares another.
"""

from __future__ import annotations

import re
from collections.abc import Container, Hashable, Iterable
from enum import IntEnum
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from gymc.scorers.reading import Scorable, plain_prompt, prompt_of
from gymc.types.score import Score

T = TypeVar("T", bound=Hashable)

NO_ANSWER = "The response gives no answer."
SEVERAL = "The response gives several answers."
HEDGED = "The response hedges or denies its answer."

MOST_MENTIONS = 200
WINDOW = 240
"""How many characters are read on each side of a mention. With MOST_MENTIONS, this keeps the time linear."""
PROSE_WORDS = 4
COPIED_WORDS = 6

_SENTENCE_END = re.compile(r"[.!?;](?: |$)|\n")
_CLAUSE_END = re.compile(r": |\b(?:so|thus|hence|therefore|but|which)\b|, and\b")
_BULLET = re.compile(r"(?:[-•>+]|\d{1,2}[.)])?")
_OPENERS = " \"'“‘«([{§"
_MARKER = re.compile(
    r"(?:\b(?:answer|verdict|conclusion|result|ruling|decision|judge?ment|antwort|réponse|respuesta"
    r"|(?:correct|right) (?:option|choice|order|sequence|label|rule|one))"
    r"(?: (?:is|would be|should be|ist|est|es))?[\"']? ?[:=–—-]?)(?: option| letter)?$"
)
_MARKED_AFTER = re.compile(
    r"[\"'”’)]? is (?:correct|right|the (?:correct |right |best )?(?:answer|choice|option))(?:$|[,.;:\n]| because)"
)
_DESCRIBED = re.compile(
    r"\)? (?:describes|defines|covers|concerns|refers to|deals with|is about) "
    r"(?!it\b|this\b|the (?:term|passage|same))"
)
_CONCLUDES = re.compile(
    r"\b(?:so|thus|hence|therefore|consequently|overall|finally|altogether|totals?|in (?:all|conclusion|short)"
    r"|owes?|(?:must|to) pay|(?:comes|adds up) to)\b|[=≈]"
)
_NAMES_THE_ANSWER = re.compile(r"\b(?:answer|verdict|antwort|réponse|respuesta|correct|right)\b")
_ANOTHER = re.compile(r"\b(?:or|also|alternative\w*|instead|other|second|option|guess)\b")
_GIVES_REASON = re.compile(r"\b(?:because|since|as|while|whereas|unlike)\b")
_BETWEEN_LISTED = re.compile(r" |[ ,]?[,/|] ?|,? (?:or|and) ")
_WORD = re.compile(r"[^\W\d]{2}|=")
_STANDS_ALONE = re.compile(r"[\"'”’»)\]}]*(?:$|[\n.:;,!]| ?[(§–—-]| (?:because|since|as|under|per|rule|\d))")
_DENIES = re.compile(
    r"(?:\b(?:not|never|no|neither|nor|cannot|hardly|(?:rather|other) than|except|nicht|kein\w{0,2})|n't)"
    r"(?: (?:be|been|is|an?|the|from|in|of|it|really|actually|quite|considered|option|therefore|longer|way)){0,3}$"
    r"|\b(?:nothing|no \w+) (?:is|was|were|has been)$"
    r"|(?:\bnot|n't|\bcannot|\bno) (?:\w+ )?(?:believe|think|say|true|the case|mean|evidence|way|conclude)\b"
    r"|\b(?:doubt\w*|false that|wrong (?:answer|to)|incorrect (?:answer|to)|nothing(?! (?:was|is|has|had|in)\b))\b"
)
_SUPPOSES = re.compile(
    r"\b(?:if|unless|otherwise|would (?!be|say|pay|owe|cost|come|have to pay)|shall|no person|may not|ensure)\b"
    r"|\b(?:whether|unless)\b[^,]*$|\b(?:who|when|\w+ that)$"
)
_SUPPOSED_AFTER = re.compile(r"(?: [^\s,]+){0,3} (?:if|unless) ")
_DOUBTS = re.compile(
    r"\b(?:possibly|probably|(?:un)?likely|might|either|(?:could|may) be|presumably|arguably|perhaps|maybe"
    r"|at first (?:glance|sight))\b|(?:may|could)$"
)
_DENIED_AFTER = re.compile(
    r"[\"'”’)]?(?: (?:no|nothing|none|neither)\b|,? not(?:$|[.!\n])"
    r"| (?:is|would be) (?:not|wrong|incorrect|false)\b| isn't| does(?: not|n't) (?:apply|fit|match)"
    r"| is (?:too \w+|unrelated|irrelevant)\b|: no(?:$|[,.\n])| does(?: not|n't)(?:$|[,.\n]))"
)
_DOUBTED_AFTER = re.compile(r"[\"'”’)]?(?: ?\?|,? \(?(?:or|oder|probably|possibly|i think)\b)")
# These search whole responses. With no boundary in front, the engine can skip to their first letters.
_UNSURE = re.compile(
    r"not (?:sure|certain)\b|unsure|i guess|my guess|just a guess|hard to say|no idea|no clue"
    r"|(?:don't|do not) know(?:$|[^ \w]| (?:the answer|which|for (?:sure|certain)|but)\b)"
)
_OPEN_POINT = re.compile(r"(?:sure|certain|say|idea) (?:whether|if|when|how)\b")
_HEDGE = re.compile(r"maybe|perhaps|vielleicht|could also be|might also be|be wrong|be either|\. or not\b|, or not\b")
_WAIT = r"wait[,.!](?:(?<![\w)] wait.)|(?<=but wait.)|(?<=no wait.)|(?<=oh wait.))(?! then)"
_RETRACTION = re.compile(
    rf"actually,|{_WAIT}|on second thought|scratch that|just kidding"
    r"|the (?:opposite|reverse)(?! (?:direction|side|end|order|way))"
    r"|(?:this|that|answer)(?: is|'s| was) (?:wrong|false|incorrect|not (?:true|right|correct|so|the case))"
)
_CORRECTION = re.compile(
    rf"actually,|{_WAIT}|on second thought|on reflection|scratch that|correction:|sorry,|my mistake|i mis(?:read|c)"
)


class Mention(NamedTuple, Generic[T]):
    start: int
    end: int
    value: T


class Stance(IntEnum):
    DENIED = 0
    SUPPOSED = 1
    DOUBTED = 2
    PASSING = 3
    """In a sentence of prose, which may be a step of the reasoning."""
    STATED = 4
    CONCLUDED = 5
    ALONE = 6
    DECLARED = 7


_Weighed = tuple[Mention[T], Stance, int]
"""A mention, its stance and the start of its sentence."""


class Reading(NamedTuple, Generic[T]):
    value: T | None
    problem: str = ""
    sentence: int = 0
    """Where the sentence that gives the answer starts."""


def one_answer(
    task: Scorable,
    text: str,
    mentions: Iterable[Mention[T]],
    *,
    steps: bool = False,
    facts: Container[T] = (),
    asides: Container[int] = (),
) -> Reading[T]:
    """The one value that a lower-case, tidied text asserts, or the reason why it has none.

    With `steps`, earlier values are intermediate results. `facts` are the question's own values. `asides` are the
    starts of mentions that may only be words of the explanation.
    """
    found = sorted(islice(mentions, MOST_MENTIONS + 1), key=lambda mention: mention.start)
    if len(found) > MOST_MENTIONS:
        return Reading(None, SEVERAL)
    if len(found) == 1 and found[0].end - found[0].start == len(text):
        return Reading(found[0].value)
    weighed = [(mention, *taken) for mention in found if (taken := _stance(task, text, mention))]
    if not weighed:
        return Reading(None, NO_ANSWER)
    if len(weighed) > 1:
        weighed = _without_asides(text, _since_correction(text, weighed), facts)
    strongest = max(stance for _, stance, _ in weighed)
    if strongest < Stance.PASSING:
        return Reading(None, HEDGED if len({mention.value for mention in found}) == 1 else SEVERAL)
    chosen, final = _chosen(text, weighed, strongest), weighed[-1]
    answer, _, sentence = chosen
    for entry in weighed:
        mention, stance, _ = entry
        if mention.value == answer.value:
            if mention.start > answer.start and stance in (Stance.DENIED, Stance.DOUBTED):
                return Reading(None, HEDGED)
        elif _are_listed(text, entry, answer):
            return Reading(None, SEVERAL)
        elif stance <= Stance.SUPPOSED:
            continue
        elif mention.start < answer.start:
            if not _is_reasoning(text, entry, chosen, steps=steps, aside=mention.start in asides):
                return Reading(None, SEVERAL)
        elif not _is_explanation(text, entry, chosen, final, steps=steps, aside=mention.start in asides):
            return Reading(None, SEVERAL)
    if wavers(text, sentence, answer.end):
        return Reading(None, HEDGED)
    return Reading(answer.value, "", sentence)


def _chosen(text: str, weighed: list[_Weighed[T]], strongest: Stance) -> _Weighed[T]:
    """The mention that gives the answer. Beside items such as "Base fee: $20" it is the conclusion or the total."""
    tied = [entry for entry in weighed if entry[1] == strongest]
    if strongest == Stance.ALONE and len(weighed) > 1 and _is_item(text, tied[0]):
        conclusions = [
            entry
            for entry in weighed
            if entry[1] >= Stance.CONCLUDED
            and (not _is_item(text, entry) or _CONCLUDES.search(text, entry[2], entry[0].start))
        ]
        return conclusions[-1] if conclusions else tied[0]
    return tied[-1 if strongest in (Stance.CONCLUDED, Stance.DECLARED) else 0]


def _are_listed(text: str, entry: _Weighed[T], answer: Mention[T]) -> bool:
    """Whether another value stands directly beside the answer, as in "yes no" or "so 20, 25"."""
    mention, stance, _ = entry
    if mention.start > answer.start:
        return stance > Stance.SUPPOSED and bool(_BETWEEN_LISTED.fullmatch(text, answer.end, mention.start))
    gap = _BETWEEN_LISTED.fullmatch(text, mention.end, answer.start)
    return gap is not None and (stance > Stance.SUPPOSED or gap[0] != ", ")


def _is_item(text: str, entry: _Weighed[T]) -> bool:
    """Whether the mention is a finding on one point: "Speed: complies", or "Is it a basic fare? Yes."."""
    mention, stance, start = entry
    lead = text[start : mention.start]
    if stance == Stance.DECLARED:
        return not _NAMES_THE_ANSWER.search(text, start, mention.end + 30) or bool(re.search(r"\d", lead))
    return (":" in lead and not _ANOTHER.search(lead)) or text.endswith(("? ", "?\n"), 0, start)


def _is_reasoning(text: str, entry: _Weighed[T], chosen: _Weighed[T], *, steps: bool, aside: bool) -> bool:
    """Whether another value, before the answer, is a step towards it."""
    (mention, stance, start), (answer, strength, sentence) = entry, chosen
    argued = len(_SENTENCE_END.findall(text, mention.end, min(sentence, mention.end + 4 * WINDOW))) > 1
    if strength < Stance.CONCLUDED:
        return stance == Stance.DOUBTED and argued
    if stance == Stance.DECLARED:
        return (
            _is_item(text, entry) and (steps or argued) and text[start : mention.start] != text[sentence : answer.start]
        )
    if stance == Stance.PASSING or (stance == Stance.DOUBTED and (not steps or start < sentence)):
        return True
    if _is_item(text, entry) or (stance == Stance.CONCLUDED and (steps or argued)):
        return True
    if strength < Stance.DECLARED:
        return False
    own_sentence = text[start : mention.start] + _SENTENCE_END.split(text[mention.end : mention.end + WINDOW])[0]
    return start < sentence and (aside or (steps and _WORD.search(own_sentence) is not None))


def _is_explanation(
    text: str, entry: _Weighed[T], chosen: _Weighed[T], final: _Weighed[T], *, steps: bool, aside: bool
) -> bool:
    """Whether another value, after the answer, only explains it."""
    (mention, stance, start), (answer, strength, sentence) = entry, chosen
    if strength < Stance.CONCLUDED or stance in (Stance.DOUBTED, Stance.DECLARED):
        return False
    if steps and final[0].value == answer.value and final[1] >= Stance.CONCLUDED:
        return _is_reasoning(text, entry, final, steps=steps, aside=aside)
    if steps:
        return _is_item(text, entry) and not _CONCLUDES.search(text, start, mention.start)
    if not aside or stance != Stance.PASSING or _ANOTHER.search(text, max(start, answer.end), mention.start):
        return False
    if start == sentence:
        return bool(_GIVES_REASON.search(text, answer.end, mention.start))
    return strength > Stance.CONCLUDED and not text.endswith((" is ", "'s ", " be "), 0, mention.start)


def _since_correction(text: str, weighed: list[_Weighed[T]]) -> list[_Weighed[T]]:
    """Drops the mentions before a self-correction ("Wait, …") that a declared answer follows."""
    last = max((mention.start for mention, stance, _ in weighed if stance == Stance.DECLARED), default=0)
    since = max((found.end() for found in _CORRECTION.finditer(text, 0, last)), default=0)
    return [entry for entry in weighed if entry[0].start >= since]


def _without_asides(text: str, weighed: list[_Weighed[T]], facts: Container[T]) -> list[_Weighed[T]]:
    """Drops the question's facts and, where an answer stands alone, descriptions of other options."""
    settled = any(stance >= Stance.ALONE for _, stance, _ in weighed)
    # "The fee is 5. The fee is 7" gives two answers, even where the question has a 5.
    claims = {text[start : mention.start] for mention, _, start in weighed if mention.value not in facts}
    return [
        (mention, stance, start)
        for mention, stance, start in weighed
        if not (stance == Stance.PASSING and mention.value in facts and text[start : mention.start] not in claims)
        and not (settled and stance in (Stance.PASSING, Stance.STATED) and _DESCRIBED.match(text, mention.end))
    ] or weighed


def wavers(text: str, committed: int, answered: int) -> bool:
    """Whether the text hedges after `committed`, is unsure just before it, or retracts after `answered`."""
    before = (
        _SENTENCE_END.split(text[max(0, committed - WINDOW) : committed].rstrip(".!?; \n"))[-1] if committed else ""
    )
    unsure = _UNSURE.search(before) and not _OPEN_POINT.search(before)
    if unsure or (before.count(" ") < 2 and _HEDGE.search(before)):
        return True
    return bool(_UNSURE.search(text, committed) or _HEDGE.search(text, committed) or _RETRACTION.search(text, answered))


def is_copied(task: Scorable, text: str, mention: Mention[T]) -> bool:
    """Whether the mention is a part of a sentence that the prompt has too."""
    lead = _SENTENCE_END.split(text[max(0, mention.start - WINDOW) : mention.start])[-1]
    rest = _SENTENCE_END.split(text[mention.end : mention.end + WINDOW], maxsplit=1)[0]
    if lead.count(" ") + 1 + rest.count(" ") < COPIED_WORDS:
        return False
    return text[mention.start - len(lead) : mention.end + len(rest)].casefold() in plain_prompt(prompt_of(task))


def _stance(task: Scorable, text: str, mention: Mention[T]) -> tuple[Stance, int] | None:
    """How the response means the mention, and where its sentence starts. None if it only repeats the prompt."""
    lead = _SENTENCE_END.split(text[max(0, mention.start - WINDOW) : mention.start])[-1]
    after = text[mention.end : mention.end + WINDOW]
    start, rest = mention.start - len(lead), _SENTENCE_END.split(after, maxsplit=1)[0]
    sentence = text[start : mention.end + len(rest)]
    words = lead.count(" ") + 1 + rest.count(" ")
    opening = lead.rstrip(_OPENERS)
    first = _BULLET.fullmatch(opening) is not None
    if not first and words >= COPIED_WORDS and sentence.casefold() in plain_prompt(prompt_of(task)):
        return None
    clause = _CLAUSE_END.split(opening)[-1] if not opening.endswith(":") else ""
    if _DENIED_AFTER.match(after) or (clause and _DENIES.search(clause)):
        return Stance.DENIED, start
    if (clause and _SUPPOSES.search(clause)) or (not first and _SUPPOSED_AFTER.match(rest)):
        return Stance.SUPPOSED, start
    if _DOUBTED_AFTER.match(after) or (clause and _DOUBTS.search(clause)) or after[len(rest) :].startswith("?"):
        return Stance.DOUBTED, start
    if (not first and _MARKER.search(opening[-40:])) or _MARKED_AFTER.match(after):
        return Stance.DECLARED, start
    if (first or opening.endswith(":")) and _STANDS_ALONE.match(after):
        return Stance.ALONE, start
    if _CONCLUDES.search(lead):
        return Stance.CONCLUDED, start
    return Stance.PASSING if words >= PROSE_WORDS else Stance.STATED, start


def is_bare(response: str, answer: str | None) -> bool:
    """Whether the response is the answer and nothing else, as the prompts ask."""
    return answer is not None and response.strip().removesuffix(".").casefold() == answer.casefold()


def judged(task: Scorable, given: str | None, problem: str, *, right: bool, in_form: bool) -> Score:
    """A score of 1 or 0. The part `format` is reported and earns nothing."""
    why = problem or ("Right." if right else f"The answer is {task.answer['text']}, not {given}.")
    parts = {"parsed": float(given is not None), "correct": float(right), "format": float(in_form)}
    return Score(float(right), parts, why, given)
