"""Find the one answer that a response asserts, among all that it mentions.

Reasoning may come first and name other answers. Once the answer is given, nothing may rival it or take it back,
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
_CONCLUDES = re.compile(r"\b(?:so|thus|hence|therefore|consequently|overall|finally|totals?|in (?:all|conclusion))\b|=")
_STANDS_ALONE = re.compile(r"[\"'”’»)\]}]*(?:$|[\n.:;,!]| ?[(§–—-]| (?:because|since|as|under|per|rule|\d))")
_DENIES = re.compile(
    r"(?:\b(?:not|never|no|neither|nor|cannot|hardly|(?:rather|other) than|except|nicht|kein\w{0,2})|n't)"
    r"(?: (?:be|been|is|an?|the|from|in|of|it|really|actually|quite|considered|option|therefore|longer|way)){0,3}$"
    r"|\b(?:nothing|no \w+) (?:is|was|were|has been)$"
    r"|(?:\bnot|n't|\bcannot|\bno) (?:\w+ )?(?:believe|think|say|true|the case|mean|evidence|way|conclude)\b"
    r"|\b(?:doubt\w*|false that|wrong (?:answer|to)|incorrect (?:answer|to)|nothing(?! (?:was|is|has|had|in)\b))\b"
)
_SUPPOSES = re.compile(
    r"\b(?:if|whether|unless|otherwise|would (?!be|say)|shall|no person|may not|ensure)\b|\b(?:who|when|\w+ that)$"
)
_SUPPOSED_AFTER = re.compile(r"(?: [^\s,]+){0,3} (?:if|unless) ")
_DOUBTS = re.compile(
    r"\b(?:possibly|probably|(?:un)?likely|might|either|(?:could|may) be|presumably|arguably)\b|(?:may|could)$"
)
_DENIED_AFTER = re.compile(
    r"[\"'”’)]?(?: (?:no|nothing|none|neither)\b|,? not(?:$|[.!\n])"
    r"| (?:is|would be) (?:not|wrong|incorrect|false)\b| isn't| does(?: not|n't) (?:apply|fit|match)"
    r"| is (?:too \w+|unrelated|irrelevant)\b|: no(?:$|[,.\n])| does(?: not|n't)(?:$|[,.\n]))"
)
_DOUBTED_AFTER = re.compile(r"[\"'”’)]?(?: ?\?|,? \(?(?:or|oder|probably|possibly|i think)\b)")
# These search whole responses. With no boundary in front, the engine can skip to their first letters.
_UNSURE = re.compile(
    r"not (?:sure|certain)\b|unsure|i guess|my guess|don't know(?! if| whether)|do not know(?! if| whether)|hard to say"
)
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
    task: Scorable, text: str, mentions: Iterable[Mention[T]], *, steps: bool = False, facts: Container[T] = ()
) -> Reading[T]:
    """The one value that a lower-case, tidied text asserts, or the reason why it has none.

    With `steps`, earlier conclusions are intermediate results. `facts` are the question's own values.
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
    tied = [entry for entry in weighed if entry[1] == strongest]
    answer, _, sentence = tied[-1 if strongest == Stance.CONCLUDED else 0]
    reasoning = () if strongest < Stance.CONCLUDED else (Stance.PASSING, Stance.CONCLUDED if steps else Stance.DOUBTED)
    for mention, stance, _ in weighed:
        if mention.value == answer.value:
            if mention.start > answer.start and stance in (Stance.DENIED, Stance.DOUBTED):
                return Reading(None, HEDGED)
        elif stance > Stance.SUPPOSED and not (mention.start < answer.start and stance in reasoning):
            return Reading(None, SEVERAL)
    if wavers(text, sentence if strongest == Stance.DECLARED else 0, answer.end):
        return Reading(None, HEDGED)
    return Reading(answer.value, "", sentence)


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
    """Whether the text is unsure anywhere, hedges after `committed`, or takes its answer back after `answered`."""
    return bool(_UNSURE.search(text) or _HEDGE.search(text, committed) or _RETRACTION.search(text, answered))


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
