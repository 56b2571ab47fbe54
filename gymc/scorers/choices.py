"""Score the families whose answer is one of the task's choices: `locate`, `altered` and `definition`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from gymc.scorers.answers import SEVERAL, Mention, is_bare, judged, one_answer
from gymc.scorers.citations import cited, is_amount
from gymc.scorers.options import letter_mentions, lettered
from gymc.scorers.reading import Scorable, bare_label, label_places, own_words, plain, plain_prompt, prompt_of
from gymc.types.score import Score

_LABEL_WORD = re.compile(r"(?:§{1,2} ?|\b(?:rule|section|article|law|regulation) )$")
_LIST_NUMBER = re.compile(r"[.)] \S")
_NOT = r"(?:not|isn't|wasn't|hasn't)(?: been| an)?"
_FIDELITY = re.compile(
    rf"(?<![\w-])(?:(?P<altered>{_NOT} exact|inexact|altered)"
    rf"|(?P<exact>{_NOT} altered|unaltered|(?<!the )exact|exact(?! (?:word|text|phras|rule|source))))(?!\w)"
)
_FIDELITY_IN_OTHER_WORDS = re.compile(
    r"\b(?:(?P<altered>does(?: not|n't) match|is(?: not|n't) identical|(?:was|been) (?:changed|modified)|misquoted)"
    r"|(?P<exact>unchanged|is (?:verbatim|identical)|matches (?:the \w+ )?(?:exactly|word for word)))\b"
)


def score_locate(task: Scorable, response: str) -> Score:
    text = own_words(task, response).casefold()
    label, problem, sentence = one_answer(task, text, _labels(text, task))
    if label is not None and len(text) > len(label) + 6 and cited(text[sentence:], (label,)).wrong > 1:
        label, problem = None, SEVERAL
    in_form = label is not None and (is_bare(response, label) or is_bare(response, bare_label(label)))
    return judged(task, label, problem, right=label == task.answer["text"], in_form=in_form)


def _labels(text: str, task: Scorable) -> Iterator[Mention[str]]:
    """The choices that the text names. Of overlapping labels the longest counts: "Appendix B 5", not "5"."""
    taken: set[int] = set()
    places = [(start, end, label) for label in task.choices for start, end in label_places(text, label)]
    for start, end, label in sorted(places, key=lambda place: place[0] - place[1]):
        word = _LABEL_WORD.search(text, max(0, start - 12), start)
        if taken.isdisjoint((start, end)) and not is_amount(text, start, end):
            taken |= {start, end}
            if word or not _numbers_an_item(text, start, end, task):
                yield Mention(word.start() if word else start, end, label)


def _numbers_an_item(text: str, start: int, end: int, task: Scorable) -> bool:
    """The 1 of "(1) A boat" or "1. A boat" numbers a list, unless it opens a heading that the prompt offers."""
    if text[start - 1 : start] == "(" and text[start:end].isdigit() and text.startswith(") ", end):
        return True
    if text[start - 1 : start] not in ("", "\n") or not text[start:end].isdigit() or not _LIST_NUMBER.match(text, end):
        return False
    title = text[end + 2 : end + 14].partition("\n")[0].rstrip(".")
    prompt = plain_prompt(prompt_of(task))
    return "\n" in text and not any(f"{text[start:end]}{mark} {title}" in prompt for mark in ("", "."))


def score_altered(task: Scorable, response: str) -> Score:
    text = own_words(task, response).casefold()
    word, problem, _ = one_answer(task, text, _named(text, tuple(task.choices)))
    return judged(task, word, problem, right=word == task.answer["text"], in_form=is_bare(response, word))


def _named(text: str, choices: Sequence[str]) -> Iterator[Mention[str]]:
    """The choices that the text names. "Not exact" is "altered", and synonyms count if neither word is used."""
    if _FIDELITY.groupindex.keys() == set(choices):
        pattern = _FIDELITY if _FIDELITY.search(text) else _FIDELITY_IN_OTHER_WORDS
        return (Mention(*found.span(), str(found.lastgroup)) for found in pattern.finditer(text))
    pattern, words = _words(choices)
    return (Mention(*found.span(), words[found[0]]) for found in pattern.finditer(text))


@lru_cache(maxsize=64)
def _words(choices: Sequence[str]) -> tuple[re.Pattern[str], dict[str, str]]:
    """Each choice as a word of its own: "exact" is not in "inexact" or "non-exact"."""
    words = {plain(choice): choice for choice in choices}
    either = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])(?:{either})(?!\w)"), words


def score_definition(task: Scorable, response: str) -> Score:
    text = lettered(task, response)
    letter, problem, _ = one_answer(task, text, letter_mentions(text, task.choices))
    return judged(task, letter, problem, right=letter == task.answer["text"], in_form=is_bare(response, letter))
