"""Restate the verb phrase that follows a modal as something that happens, or does not."""

from __future__ import annotations

from dataclasses import replace

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.nouns import none_of, under_negation
from gymc.compiler.english.subjects import NounSubject
from gymc.compiler.english.tokens import NotUnderstoodError, Words, find, has, low_at, supplied


def verb_indices(phrase: Words) -> list[int]:
    """Where the verbs that hang on the modal stand: "copy" and "remove" in "copy or quietly remove a test"."""
    first = 0
    while first < len(phrase) and lexicon.is_adverb(phrase[first].low):
        first += 2 if low_at(phrase, first + 1) == "and" and lexicon.is_adverb(low_at(phrase, first + 2)) else 1
    if not lexicon.is_base_verb(low_at(phrase, first)):
        raise NotUnderstoodError("no verb follows the modal")
    verbs = [first]
    in_relative = False
    for index in range(first + 1, len(phrase)):
        low = phrase[index].low
        if low == "to" and lexicon.is_base_verb(low_at(phrase, index + 1)):
            return verbs + _after_an_infinitive(phrase, index)
        in_relative = in_relative or low in word_lists.SUBORDINATORS
        if _is_joined_verb(phrase, index, verbs[-1]):
            if in_relative:
                raise NotUnderstoodError(f'cannot tell what "{low}" belongs to')
            verbs.append(index)
    return verbs


def _after_an_infinitive(phrase: Words, start: int) -> list[int]:
    """Later verbs pair with the infinitive, unless one comma sets the last apart: "cause it to wait, or leave it"."""
    commas = [index for index in range(start, len(phrase)) if phrase[index].text == ","]
    if len(commas) != 1 or has(phrase, word_lists.SUBORDINATORS) or low_at(phrase, commas[0] + 1) not in ("and", "or"):
        return []
    verb = commas[0] + 2
    has_object = low_at(phrase, verb + 1) in word_lists.DETERMINERS - {"that"}
    return [verb] if has_object and lexicon.is_base_verb(low_at(phrase, verb)) else []


def _is_joined_verb(phrase: Words, index: int, last_verb: int) -> bool:
    low, following = phrase[index].low, low_at(phrase, index + 1)
    if not phrase[index].text.islower() or not lexicon.is_base_verb(low):
        return False
    link = index - 1
    while lexicon.is_adverb(phrase[link].low) or phrase[link].low in ("then", "otherwise"):
        link -= 1
    if phrase[link].low not in word_lists.CONJUNCTIONS | {","}:
        return False
    beside_verb = all(word.low == "," for word in phrase[last_verb + 1 : link])
    has_object = following in (word_lists.DETERMINERS - {"that"}) | word_lists.OBJECT_PRONOUNS or (
        following == "as" and low_at(phrase, index + 2) in word_lists.DETERMINERS
    )
    only_a_verb = not (lexicon.is_noun(low) or lexicon.is_adjective(low) or lexicon.is_participle(low))
    shares_an_object = phrase[link].low == "," and phrase[link - 1].low in word_lists.PREPOSITIONS
    if beside_verb or has_object or only_a_verb or shares_an_object:
        return True
    nouns_so_far = [word.low for word in phrase[max(0, link - 4) : link] if word.low in word_lists.FUNCTION_WORDS]
    in_any_list = phrase[link].low != "and" and nouns_so_far[-1:] == ["any"]
    if low in word_lists.MOSTLY_VERBS and following not in ("of", "that") and not in_any_list:
        raise NotUnderstoodError(f'cannot tell whether "{low}" is a verb or a noun')
    return False


def happens(subject: NounSubject, phrase: Words) -> Words:
    verbs = verb_indices(phrase)
    inflected = [
        word.as_(lexicon.present(word.low, many=subject.many)) if index in verbs else word
        for index, word in enumerate(lexicon.uncapitalised(phrase))
    ]
    if phrase[verbs[0]].low == "be":
        inflected.insert(0, inflected.pop(verbs[0]))
    return [*subject.words, *inflected]


def does_not_happen(subject: NounSubject, phrase: Words) -> Words:
    if subject.denied is not None:
        return happens(subject.denied, phrase)
    if subject.head == "there":
        rest = phrase[1:]
        if rest[0].low in ("a", "an", "some", "any") and not has(rest, {"and", ","}):
            return [*happens(subject, phrase[:1]), *supplied("no"), *rest[1:]]
        bare = rest[0].low not in word_lists.FUNCTION_WORDS and rest[0].low.isalpha() and not has(rest, {"and", ","})
        if bare and rest[0].low not in word_lists.NUMBER_WORDS.keys() | {"more", "less", "fewer", "enough"}:
            return [*happens(subject, phrase[:1]), *supplied("no"), *rest]
        return not_the_case(happens(subject, phrase))
    if subject.counted:
        return not_the_case(happens(subject, phrase))
    if subject.universal:
        return [*supplied("not"), *happens(subject, phrase)]
    verbs = verb_indices(phrase)
    # "A guard is not present" leaves room for another guard who is.
    state = (
        phrase[verbs[0]].low == "be"
        and has(phrase[:3], word_lists.BRINGING_ABOUT)
        and not has(phrase, word_lists.UNIVERSAL)
    )
    if subject.existential and state and (nobody := none_of(subject.words)):
        return happens(replace(subject, words=nobody), phrase)
    if subject.words[0].low == "the" and has(subject.words[: find(subject.words, word_lists.PREPOSITIONS)], {"or"}):
        return not_the_case(happens(subject, phrase))
    phrase = [word.as_(word.low) if index <= verbs[0] else word for index, word in enumerate(phrase)]
    phrase = phrase[phrase[0].low == "still" :]
    verbs = verb_indices(phrase)
    phrase = under_negation(phrase) if len(verbs) == 1 else phrase
    if all(phrase[index].low != "be" for index in verbs):
        return [*subject.words, *supplied("do not" if subject.many else "does not"), *phrase]
    if len(verbs) > 1:
        return not_the_case(happens(subject, phrase))
    del phrase[verbs[0]]
    return [*subject.words, *supplied("are not" if subject.many else "is not"), *phrase]


def not_the_case(clause: Words) -> Words:
    """Clumsy, but a true denial of any clause."""
    opening = [clause[0].as_("the"), *clause[1:]] if clause[0].low == "that" else lexicon.uncapitalised(clause)
    return [*supplied("it is not the case that"), *opening]
