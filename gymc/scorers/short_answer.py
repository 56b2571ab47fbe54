"""Score a short answer, whatever a chat model writes around it: yes or no, a choice, an amount, a word or a phrase."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice
from string import ascii_uppercase

from gymc.scorers.answers import SEVERAL, Mention, is_bare, judged, one_answer
from gymc.scorers.cloze import NOT_SET_APART, set_apart
from gymc.scorers.compute import score_compute
from gymc.scorers.multiple_choice import read_choice
from gymc.scorers.options import folded, letter_mentions
from gymc.scorers.quantities import quantities
from gymc.scorers.reading import Scorable, own_words, plain
from gymc.scorers.yes_no import polarity, read_yes_no
from gymc.types.score import Score

MOST_WORDS = 3
"""Of a phrase, besides its article. A longer one can be put in other words, which this scorer would not know."""
LETTERS = "ABCDEFGH"
"""The options that a question is taken to have where only the right letter is known."""

_LETTER = re.compile(r"\(?([A-Za-z])[.)]?")
_BEFORE_AMOUNT = re.compile(r"(?:(?:within|after|up to|at (?:least|most)|no more than) )?")
_AFTER_AMOUNT = re.compile(r"(?: (?![ap]m\b)[^\W\d]+)?")
_ARTICLE = re.compile(r"^(?:an?|the) ")
_CLAUSE = re.compile(r"[,;!?]|\b(?:must|shall|should|may|can|cannot|not|never|is|are|do|does|if|unless)\b|n't")
_BEFORE_PHRASE = re.compile(
    r"(?:(?:\b(?:is|are|was|be|called|as|by|to|in|at|on|from|with)|'s) (?:an? |the )?|\w (?:an?|the) )[\"“']?$"
)
_AFTER_PHRASE = re.compile(r"[\"”']?(?:$|[.!\n]|,? \(?(?:because|since|as|under|per|according|who|which|not)\b)")
_SUBJECT = re.compile(r"(?:(?:so|thus|therefore),? )?(?:only )?(?:an? |the )?[\"“']?")
_VERB = re.compile(r"[\"”']? (?:is|are|was|were|has|have|must|shall|should|may|can|will|[a-z]+s (?:it|this|the))\b")
_ALTERNATIVES = re.compile(r"\b(?:or|and|also|either|though|although|but|while)\b|/")
_SENTENCES = re.compile(r"(?<=[.!?;]) |\n")


def is_short(reference: str) -> bool:
    """Whether `answer` can judge responses to this reference. A sentence needs `statement`."""
    text = plain(reference).rstrip(".!")
    if polarity(text) or _is_amount(text):
        return True
    words = _ARTICLE.sub("", text).split()
    # Chinese and Japanese have no spaces to count.
    return (
        0 < len(words) <= MOST_WORDS and len(text) <= (12 if max(text) >= "\u3040" else 40) and not _CLAUSE.search(text)
    )


def score_answer(task: Scorable, response: str) -> Score:
    """1 or 0. `task.answer["options"]` has the texts that the prompt letters, and `task.choices` the legal answers."""
    wanted, options = task.answer["text"], tuple(task.answer.get("options") or ())
    choices = options or tuple(task.choices)
    if len(choices) > 1 and all(map(_LETTER.fullmatch, choices)):
        return _score_letter(task, response, [choice.strip("(.)").upper() for choice in choices])
    if choices and (options or not all(map(polarity, choices))):
        return _score_choice(task, response, choices, lettered=bool(options))
    if name := polarity(wanted):
        text = own_words(task, response).casefold()
        given, problem, _ = read_yes_no(task, text, true_false=plain(wanted).startswith(("true", "false")))
        right = given == name
        return judged(task, wanted if right else given, problem, right=right, in_form=is_bare(response, given))
    if _LETTER.fullmatch(wanted.strip()):
        return _score_letter(task, response, [*LETTERS, wanted.strip("(.) ").upper()])
    return score_compute(task, response) if _is_amount(plain(wanted).rstrip(".")) else _score_phrase(task, response)


@lru_cache(maxsize=4096)
def _is_amount(text: str) -> bool:
    """Whether it is "14 days" or "3 points", as against "Region 2" or "100 m x 37 m"."""
    found = list(islice(quantities(text), 2))
    return len(found) == 1 and bool(
        _BEFORE_AMOUNT.fullmatch(text, 0, found[0].start) and _AFTER_AMOUNT.fullmatch(text, found[0].end)
    )


def _score_letter(task: Scorable, response: str, letters: list[str]) -> Score:
    text = folded(own_words(task, response))
    letter, problem, _ = one_answer(task, text, letter_mentions(text, letters))
    right = letter == task.answer["text"].strip("(.) ").upper()
    return judged(task, letter, problem, right=right, in_form=is_bare(response, letter))


def _score_choice(task: Scorable, response: str, choices: tuple[str, ...], *, lettered: bool) -> Score:
    place, problem, _ = read_choice(task, own_words(task, response), choices, lettered=lettered)
    if place is None:
        return judged(task, None, problem, right=False, in_form=False)
    given, wanted = (*choices, "unknown")[place], task.answer["text"]
    right = given == wanted or (wanted not in choices and plain(given) == plain(wanted))
    bare = is_bare(response, given) or (lettered and is_bare(response, ascii_uppercase[place : place + 1]))
    return judged(task, given, "", right=right, in_form=bare)


def _score_phrase(task: Scorable, response: str) -> Score:
    wanted, text = _bare(plain(task.answer["text"])), own_words(task, response).casefold()
    given, problem = (wanted, "") if _bare(text) == wanted else set_apart(response, text, wanted.count(" ") + 1)
    right = bool(wanted) and given is not None and _bare(given) == wanted
    if not right and wanted and (problem == NOT_SET_APART or wanted in _bare(given or "")):
        problem = _fault_in_prose(task, text, wanted)
        right = not problem
    given = task.answer["text"] if right else given
    return judged(task, given, problem, right=right, in_form=is_bare(response, given))


def _bare(phrase: str) -> str:
    return _ARTICLE.sub("", phrase.strip("\"'“”‘.! ").replace("-", " "))


def _fault_in_prose(task: Scorable, text: str, wanted: str) -> str:
    """Empty if the first or last sentence gives the phrase as its subject or at its end, and offers nothing else."""
    phrase = re.compile(rf"(?<![\w-]){'[ -]'.join(map(re.escape, wanted.split()))}(?![\w-]|[.,]\d)")
    given, problem, _ = one_answer(task, text, (Mention(*found.span(), wanted) for found in phrase.finditer(text)))
    if given is None:
        return problem
    sentences = _SENTENCES.split(text)
    for sentence in (sentences[0], sentences[-1]):
        if not (found := phrase.search(sentence)):
            continue
        before, after = sentence[: found.start()], sentence[found.end() :]
        if _SUBJECT.fullmatch(before) and _VERB.match(after):
            frame = after
        elif _BEFORE_PHRASE.search(before[-20:]) and _AFTER_PHRASE.match(after):
            frame = before
        else:
            continue
        # "It is the owner. It is the pilot." fills one frame twice.
        rivals = any(frame in other and not phrase.search(other) for other in sentences)
        return SEVERAL if rivals or _ALTERNATIVES.search(before) else ""
    return NOT_SET_APART
