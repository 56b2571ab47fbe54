"""Take out of a sentence the words that change nothing in what it demands."""

from __future__ import annotations

import re
from dataclasses import replace

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.negation import finite_verb
from gymc.compiler.english.tokens import Words, find, has, low_at, opening, render, starts, supplied, trim

LONGEST_TITLE = 6
_SIGNPOST = re.compile(
    r"\((?:see |cf\. |e\.g\.|for example|(?:section|figure|fig\.|table|rule|appendix) [\w.]+\)$)", re.IGNORECASE
)
_REFERENCES = re.compile(r"\(\d[\w.:]*(?:, \d[\w.:]*)*\)")
_CITES = re.compile(r"^[^,]*(§|\b(paragraph|subsection|section|rule|article|clause|regulation)s? [\d(])", re.IGNORECASE)
_QUALIFIES = re.compile(r"\b(unless|except|exceptions?|only|but)\b")
_THE_SAME_CASE = tuple(
    f"in {which} {case}"
    for which in ("this", "that", "such a", "such", "these", "those", "either")
    for case in ("case", "cases", "event", "situation")
)
_AFTER_MODAL = {"therefore", "then", "also", "thus", "additionally", "likewise", "instead"}
_AT_THE_END = ("too", "as well", "either", "instead")
_BETWEEN_COMMAS = ("therefore", "however", "in addition", "moreover", "nevertheless", "of course")
_NOT_LIMITED = (", but not limited to", "but not limited to")
_AFTER_A_VERB = {"", "a", "an", "the", "to"}
_PRACTICABLE = tuple(
    f"{opener} {degree}practicable"
    for opener in ("so far as is", "as far as is", "so far as", "as far as", "where", "if", "to the extent")
    for degree in ("reasonably ", "")
)
_TIMES = ("at once", "at all times")
_NARROWING = {"unless", "except", "only", "provided", "but"}


def without_introduction(words: Words) -> Words:
    """Without a run-in title and a connective. What is left is the end of `words`."""
    colon = find(words[: LONGEST_TITLE + 1], {":"})
    if colon and _is_title(words[:colon]) and low_at(words, colon + 1):
        words = words[colon + 1 :]
    while size := opening(words, (*word_lists.CONNECTIVES, *_THE_SAME_CASE)):
        comma = low_at(words, size) == ","
        part_of_a_phrase = low_at(words, size) in ("to", "of") or (words[0].low == "further" and not comma)
        if part_of_a_phrase or len(words) <= size + comma:
            break
        words = words[size + comma :]
    return words


def _is_title(words: Words) -> bool:
    sets_terms = words[0].low in word_lists.PREPOSITIONS | word_lists.CONDITION_MARKERS
    return not (
        sets_terms or has(words, word_lists.LOGICAL | {"exception", "optional", "example"}) or finite_verb(words)
    )


def without_practicability(words: Words) -> Words:
    """Without a "so far as is reasonably practicable" that commas set off."""
    for index in range(len(words)):
        size = opening(words[index:], _PRACTICABLE) if not index or words[index - 1].text == "," else 0
        if size and low_at(words, index + size) in (",", ""):
            return [*words[: max(0, index - 1)], *words[index + size + 1 :]]
    return words


def is_in_the_same_case(words: Words) -> bool:
    """Whether the sentence says that it goes on in the situation of the one before, or has a title such as
    "Juniors:" that may say whom it is for."""
    if any(word.low == "instead" and low_at(words, index + 1) != "of" for index, word in enumerate(words)):
        return True
    dropped = words[: len(words) - len(without_introduction(words))]
    if (colon := find(dropped, {":"})) and not _says_nothing_new(dropped[:colon], words[colon:]):
        return True
    return any(opening(dropped[index:], (*_THE_SAME_CASE, "then")) for index in range(len(dropped)))


def _says_nothing_new(title: Words, sentence: Words) -> bool:
    stems = {word.low[:4] for word in sentence} | {"note", "gene", "impo", "warn", "caut"}
    return all(word.low[:4] in stems or word.low in word_lists.FUNCTION_WORDS for word in title)


def trimmed(words: Words) -> Words:
    if len(words) > 2 and words[-2].text == "." and _REFERENCES.fullmatch(words[-1].text):
        words = words[:-2]
    words = _with_plain_opening(_without_concession(without_introduction(words)))
    words = [word for word in words if not _SIGNPOST.match(word.text) or _QUALIFIES.search(word.text)]
    words = _retold(_without_fillers(_without_afterthought(_without_emphasis(words))))
    return [replace(words[0], glued=False), *words[1:]] if words else words


def _with_plain_opening(words: Words) -> Words:
    """ "If" for "in the event that", and no "but" in "including, but not limited to"."""
    if size := opening(words, ("in the event that", "in the case that")):
        words = [words[0].as_("if"), *words[size:]]
    words = _without_should(words)
    for index, word in enumerate(words):
        if word.low == "including" and (size := opening(words[index + 1 :], _NOT_LIMITED)):
            rest = words[index + 1 + size :]
            return [*words[: index + 1], *rest[low_at(rest, 0) == "," :]]
    return words


def _without_should(words: Words) -> Words:
    """ "If a boat sinks," for "should a boat sink," and "if a boat should sink,"."""
    opener = words[: find(words, {","}) or 0]
    should = find(opener, {"should"})
    if should is None or (should and opener[0].low != "if") or has(opener, word_lists.CONJUNCTIONS):
        return words
    start = 1 + (low_at(opener, 1) in word_lists.DETERMINERS)
    verb = should + 1 if should else start + 1
    noun, following = low_at(opener, start), low_at(opener, verb + 1)
    one_noun = should in (0, start + 1) and lexicon.is_noun(noun) and lexicon.is_base_verb(low_at(opener, verb))
    # In "should the team captain leave", the word after the noun is no verb.
    if not one_noun or not (should or not lexicon.is_noun(opener[verb].low) or following in _AFTER_A_VERB):
        return words
    inflected = opener[verb].as_(lexicon.present(opener[verb].low, many=lexicon.is_plural(noun)))
    return [words[0].as_("if"), *words[1 : start + 1], inflected, *words[verb + 1 :]]


def _without_concession(words: Words) -> Words:
    """ "Notwithstanding Rule 4," and "although it is rare," only stress that the duty holds."""
    front = words[: find(words, word_lists.MODALS)]
    commas = [index for index, word in enumerate(front) if word.text == ","]
    concedes = opening(words, ("notwithstanding", "although", "even though", "even if", "regardless of", "despite"))
    return words[commas[0] + 1 :] if concedes and len(commas) == 1 and commas[0] + 1 < len(front) else words


def _without_emphasis(words: Words) -> Words:
    for index in range(1, len(words)):
        if not (size := opening(words[index:], word_lists.EMPHASES)):
            continue
        after_comma, rest = words[index - 1].text == ",", words[index + size :]
        marked = after_comma or words[index].low in ("even", "regardless", "irrespective") or _explains(words[index:])
        marked = marked or (words[index].low == "whether" and _is_a_ban_on_a_deed(words[:index]))
        # An emphasis that another comma closes stands inside the sentence, which goes on after it.
        inside = words[index].low in ("because", "since", "as") and has(rest[:8], {","})
        inside = inside or trim(words[:index])[-1:] == [] or trim(words[:index])[-1].low in word_lists.SUBORDINATORS
        if (
            marked
            and not inside
            and has(words[:index], word_lists.MODALS)
            and not has(rest, _NARROWING | word_lists.DUTY_MODALS)
        ):
            return trim(words[:index])
    return words


def _is_a_ban_on_a_deed(words: Words) -> bool:
    """After a verb of asking or telling, "whether or not" brings in what is asked or told."""
    tells = any(
        lexicon.base(word.low) in word_lists.ASKING | word_lists.LISTING - word_lists.EQUIPPING for word in words
    )
    ends_in_a_place = has(words[-5:-1], {"in", "on", "at"}) and lexicon.is_noun(words[-1].low)
    return has(words, {"no", "not"}) and ends_in_a_place and not tells


def _explains(words: Words) -> bool:
    """ "Because this makes a noise" is the rule's reason. "Because they are old" may be part of what it bans."""
    return opening(words, ("because this", "since this", "as this")) > 0 and finite_verb(words[1:4]) == 1


def _without_afterthought(words: Words) -> Words:
    """ "Must be locked too" and "must not be moved either" only point at the sentence before."""
    size = next((n for n in (1, 2) if render(words[-n:]).lower() in _AT_THE_END), 0)
    if low_at(words, len(words) - 1) == "either" and not (has(words, {"not"}) and _ends_a_phrase(words[:-1])):
        return words
    return trim(words[:-size]) if size else words


def _ends_a_phrase(words: Words) -> bool:
    """Whether nothing is left waiting for an object, as "use" and "on" are in "use either" and "sit on either"."""
    last = words[-1].low
    named = has(words[-3:-1], word_lists.DETERMINERS) and not has(words[-2:], word_lists.CONJUNCTIONS | {"to", "not"})
    return lexicon.is_participle(last) or (named and lexicon.is_noun(last))


def _without_fillers(words: Words) -> Words:
    result: Words = []
    later: Words = []
    index = 0
    while index < len(words):
        rest = words[index:]
        after_modal = bool(result) and result[-1].low in word_lists.DUTY_MODALS | {"not"}
        size = opening(rest[1:], _BETWEEN_COMMAS) if rest[0].text == "," else 0
        if size and low_at(rest, size + 1) == ",":
            index += size + 1 + (low_at(rest, size + 2) in word_lists.MODALS or after_modal)
        elif after_modal and rest[0].low in _AFTER_MODAL and low_at(rest, 1) != "of":
            index += 1
        elif (
            after_modal and (size := opening(rest, _TIMES)) and not has(rest, word_lists.SUBORDINATORS | {"and", "or"})
        ):
            later, index = rest[:size], index + size
        else:
            result.append(rest[0])
            index += 1
    return [*result, *later]


def _retold(words: Words) -> Words:
    """With fewer ways of saying the same thing."""
    result: Words = []
    for index, word in enumerate(words):
        before, following = low_at(words, index - 1), low_at(words, index + 1)
        if word.low in word_lists.RETOLD and following == "with":
            result.append(word.as_(word_lists.RETOLD[word.low]))
        elif word.low == "with" and before in word_lists.RETOLD:
            result.append(word.as_("to"))
        elif word.low == "except" and _sets_a_thing_apart(words, index):
            result.append(word.as_("other than"))
        elif word.low == "not" and before == "can" and following != "only":
            result[-1] = result[-1].as_("cannot")
        elif (
            index == 1
            and opening(words, ("every time", "each time"))
            and following in word_lists.SUBJECT_PRONOUNS | {"a", "an", "the"}
        ):
            result = [words[0].as_("whenever")]
        elif index == 0 and word.low == "following" and following in ("a", "an", "the", "each", "any"):
            result.append(word.as_("after"))
        elif index == 1 and starts(words, "subject to") and _CITES.search(render(words[2:8])):
            result = supplied("except as provided in")
        else:
            result.append(word)
    return result


def _sets_a_thing_apart(words: Words, index: int) -> bool:
    """ "A boat, except a canoe, …" narrows a noun, and is not an exception to the whole sentence."""
    enclosed = low_at(words, index - 1) == "," and has(words[index:], {","})
    return enclosed and lexicon.is_noun(low_at(words, index - 2)) and low_at(words, index + 1) in ("a", "an")
