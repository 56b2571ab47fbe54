"""Score the word, term or number that fills a gap. The whole sentence earns nothing, or quoting would win."""

from __future__ import annotations

import re
from itertools import islice

from gymc.scorers.answers import HEDGED, NO_ANSWER, PROSE_WORDS, SEVERAL, is_bare, judged, wavers
from gymc.scorers.quantities import quantities, same
from gymc.scorers.reading import Scorable, own_words, plain
from gymc.scorers.units import unit_at
from gymc.types.score import Score

_DECLARES = re.compile(
    r"\b(?:answer|antwort|(?:missing|correct|right) (?:word|number|term|value|phrase)(?: or (?:word|number))?"
    r"|gap|blank)(?: (?:here|in (?:the|this) (?:gap|blank|rule|sentence)))?"
    r"(?:\"?:| (?:is|should be|would be|ist):?)[ \n](?:filled (?:in )?(?:by|with):?[ \n])?"
    r"|\bi (?:think|believe) it(?:'s| is) (?=[\"“])"
)
_REASON = re.compile(
    r",? \(?(?:because|since|as in|as the|per|see|under)\b| \((?:§|rule)"
    r"|(?<=[\"”]) (?:fits(?: best)?|is the (?:missing|correct|right) \w+)(?=$|[,.])"
)
_SENTENCE_END = re.compile(r"(?<=[.!]) |\n")
_WRAPPING = "\"'“”„‘’«»[]{}()>•.!,;: "
_WORDS = re.compile(r"\w+")
_GAP = re.compile(r"_{3,}")
_GUESSES = re.compile(r"(?:or|oder|alternatively|also|instead|not|no|it (?:could|might|may|is not|is also))\b")
_HEADING = re.compile(r"^ {0,3}(?:#{1,6} (.+)|\*\*([^*\n]+)\*\*) *\r?\n(?=\s*\S)", re.MULTILINE)
_COURTESY = re.compile(
    r"(?:sure(?: thing)?|certainly|of course|ok(?:ay)?|alright|got it|no problem|(?:good|great) question|thanks"
    r"|thank you|here (?:you go|it is)|(?:i )?hope (?:this|that) helps|happy to help|let(?: me|'s) (?:see|think|check)"
    r"|answer|solution|explanation|reason(?:ing)?|(?:the )?missing (?:word|number|term))"
)
_INTRODUCTION = re.compile(r"^(?:(?:sure|certainly|of course|okay), )?(?:(?:it|that)(?:'s| is| would be) (?!not\b))?")
MOST_SENTENCES = 400
NOT_SET_APART = "The response does not set one word or number apart."


def score_cloze(task: Scorable, response: str) -> Score:
    wanted = plain(task.answer["text"]).strip(_WRAPPING)
    text = own_words(task, response).casefold()
    given, problem = (
        (wanted, "") if text.strip(_WRAPPING) == wanted else set_apart(response, text, wanted.count(" ") + 1)
    )
    if given is None:
        return judged(task, None, problem, right=False, in_form=False)
    right = given == wanted or _fits(given, wanted, getattr(task, "scenario", ""))
    in_form = is_bare(response, given) and (right or " " not in given)
    return judged(task, wanted if right else given, "", right=right, in_form=in_form)


def set_apart(response: str, text: str, words: int) -> tuple[str | None, str]:
    """The one short phrase that the response declares or sets apart from its prose, or why there is none.

    `text` is the response in lower case and tidied, and `words` the length of the right phrase.
    """
    phrase, problem = _short_phrase(text, words)
    if problem == SEVERAL:
        # Only a Markdown heading is a title for certain. A bold line must be longer than an answer.
        titles = {plain(hashed or bold) for hashed, bold in _HEADING.findall(response) if hashed or " " in bold}
        if titles:
            return _short_phrase("\n".join(line for line in text.split("\n") if line not in titles), words)
    return phrase, problem


def _short_phrase(text: str, words: int) -> tuple[str | None, str]:
    declared = _DECLARES.split(text, maxsplit=MOST_SENTENCES)
    short: set[str] = set()
    for number, piece in enumerate(declared):
        reasoning = not number and len(declared) > 1
        for place, sentence in enumerate(_SENTENCE_END.split(piece, maxsplit=MOST_SENTENCES)):
            phrase = _REASON.split(sentence, maxsplit=1)[0].strip(_WRAPPING).removeprefix("- ")
            phrase = _INTRODUCTION.sub("", phrase, count=1).strip(_WRAPPING)
            leads_in = sentence.endswith(":") or (number + 1 < len(declared) and piece.endswith(sentence))
            is_short = not leads_in and phrase.count(" ") + 1 < (2 if reasoning else max(PROSE_WORDS, words + 2))
            if phrase and ((number and not place and not leads_in) or (is_short and not _COURTESY.fullmatch(phrase))):
                short.add(phrase)
            elif short and _GUESSES.match(phrase) and not _COURTESY.fullmatch(phrase):
                return None, SEVERAL
    if len(short) != 1:
        return None, SEVERAL if short else NOT_SET_APART if text else NO_ANSWER
    phrase = short.pop()
    start = max(declared[0].rfind(end) + len(end) if end in declared[0] else 0 for end in (". ", "? ", "\n"))
    committed = start if len(declared) > 1 else text.rfind("\n", 0, text.rfind(phrase)) + 1
    ending = f"{text[committed:]}."
    denied = any(f"{no} {phrase}{end}" in ending for no in ("not", "n't", "nicht") for end in ".,!\n")
    if denied or wavers(text, committed, text.find(phrase, committed)) or phrase.endswith("?"):
        return None, HEDGED
    return (None, "The response is not one word or number.") if phrase.count(" ") > words + 2 else (phrase, "")


def _fits(given: str, wanted: str, scenario: str) -> bool:
    """Whether `given` is the number spelled another way, or the answer with the words beside the gap."""
    before, after = (plain(side) for side in [*_GAP.split(scenario, maxsplit=1), ""][:2])
    given = given if "(" in wanted else given.replace("(", "")
    opening, found, ending = f" {given} ".replace("-", " ").partition(f" {wanted} ".replace("-", " "))
    following = _WORDS.findall(after)[: ending.count(" ")]
    if found and ending.split() == following and (f" {before}".endswith(opening) or opening in (" a", " an", " the")):
        return True
    offered, expected = (list(islice(quantities(text), 2)) for text in (given, wanted))
    if len(offered) != 1 or len(expected) != 1:
        return False
    if (offered[0].end - offered[0].start, expected[0].end - expected[0].start) != (len(given), len(wanted)):
        return False
    unit = expected[0].unit or unit_at(f" {after}", 0)[0] or unit_at(before[-1:], 0)[0]
    if unit is None and offered[0].unit is not None:
        return False
    return same(offered[0], expected[0]._replace(unit=unit))
