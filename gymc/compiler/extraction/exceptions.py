"""Write the facts of a norm's exceptions. One that cannot be varied is said, in every scenario, not to apply."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gymc.compiler.english import lexicon, word_lists
from gymc.compiler.english.nouns import definite
from gymc.compiler.english.tokens import (
    NotUnderstoodError,
    Words,
    find,
    has,
    low_at,
    render,
    require_plain,
    starts,
    supplied,
)
from gymc.compiler.extraction.context import number_of, numbers_named, top_of
from gymc.compiler.extraction.facts import FactSheet
from gymc.compiler.extraction.list_items import Sentence
from gymc.compiler.extraction.sentence_parser import Parse, can_vary
from gymc.types.norm import Condition

MOST_RULES_NAMED = 3
_CIRCUMSTANCES = {"in", "during", "on", "at", "while", "after", "before", "within", "inside", "under", "with", "by"}
_APPLIES = ("applies here", "does not apply here")
_A_REFERENCE = re.compile(r"(?:§ ?|\w+ )?\d[\d.]*(?:\(\w+\))* (?:applies|is in effect)")


def add_exception(
    sheet: FactSheet, words: Words, source: Sentence, parse: Parse, presupposes: tuple[str, ...]
) -> Condition | str:
    """`words` follow "unless", "except" or "only": a clause, or a phrase that leaves out its subject and verb."""
    require_plain(words)
    if _A_REFERENCE.fullmatch(render(words)) or not can_vary(words):
        return _add_phrase(sheet, words, source, parse, presupposes)
    return sheet.add_clause("exception", words, source, presupposes)


def _add_phrase(sheet: FactSheet, words: Words, source: Sentence, parse: Parse, presupposes: tuple[str, ...]) -> str:
    first = words[0].low
    if _A_REFERENCE.fullmatch(render(words)):
        name = [*supplied("rule" if first[0].isdigit() else ""), *words[: find(words, {"applies", "is"})]]
        affirmed, denied = ([*name, *supplied(end)] for end in _APPLIES)
        return sheet.add("exception", source, affirmed, denied, assumed=False)
    simple = not has(words, word_lists.NEGATIONS | {"and", ","}) and not has(
        words, word_lists.SUBORDINATORS - {"that", first}
    )
    participle = low_at(words, int(lexicon.is_adverb(first)))
    no_object = not any(lexicon.is_noun(word.low) for word in parse.act[1:])
    state = participle in word_lists.LICENSED or (no_object and lexicon.is_participle(participle))
    state = state or (lexicon.is_gerund(first) and parse.subject.is_person and low_at(words, 1) != "is")
    if simple and first == "necessary":
        forms = ("this is", "this is not")
    elif simple and (first in _CIRCUMSTANCES or (first == "for" and parse.forbidden and _is_purpose(words))):
        forms = ("this is done", "this is not done") if parse.forbidden else ("this happens", "this does not happen")
    elif simple and state and len(parse.subject.words) <= 4 and not (parse.subject.universal or parse.subject.counted):
        stem = f"{render(definite(parse.subject.words))} {'are' if parse.subject.many else 'is'}"
        forms = (stem, f"{stem} not")
    elif first == "for" and len(words) > 1 and not has(words[-1:], {"last", "first"}):
        affirmed, denied = ([*supplied("the exception"), *words, *supplied(end)] for end in _APPLIES)
        return sheet.add("exception", source, affirmed, denied, assumed=False)
    else:
        raise NotUnderstoodError("a condition or exception is not a whole clause")
    affirmed, denied = ([*supplied(form), *words] for form in forms)
    return sheet.add("exception", source, affirmed, denied, presupposes=presupposes)


def _is_purpose(words: Words) -> bool:
    """ "For the discussion of a call" is why something is done. "For children" is who is excepted."""
    noun = low_at(words, 1 + (low_at(words, 1) in word_lists.DETERMINERS))
    return lexicon.is_gerund(noun) or noun.endswith(("purpose", "purposes", "sion", "tion", "ment", "ance"))


def add_proviso(sheet: FactSheet, words: Words, presupposes: tuple[str, ...]) -> str:
    """Leave given by someone can be varied. What another provision says is unknown, so it is held not to apply."""
    verb = find(words, word_lists.AUTHORISING | word_lists.PROVIDING) or 0
    rest = [word for word in words[verb + 1 :] if word.low != "otherwise"]
    rest = rest[3:] if starts(rest, "to do so") else rest
    if rest:
        require_plain(rest)
        if has(rest, {","}) and not has(rest, word_lists.CONJUNCTIONS):
            raise NotUnderstoodError("has an exception that is not understood")
    source = [words[verb].as_(words[verb].low), *rest]
    if words[verb].low in word_lists.AUTHORISING and low_at(rest, 0) in ("by", "") and _names_no_text(rest):
        affirmed, denied = ([*supplied(f"{article} exception has been"), *source] for article in ("an", "no"))
        return sheet.add("exception", sheet.own, affirmed, denied, presupposes=presupposes)
    source = source if rest else [*source, *supplied("elsewhere")]
    affirmed, denied = ([*supplied(f"{a} exception"), *source, *supplied("applies here")] for a in ("an", "no"))
    return sheet.add("exception", sheet.own, affirmed, denied, assumed=False)


def _names_no_text(words: Words) -> bool:
    return not re.search(r"[§\d(]|\b(paragraph|section|rule|law|part|article)s?\b", render(words).lower())


def rule_out(sheet: FactSheet, excuses: Sequence[Sentence], provisos: Sequence[Words], *, others: bool) -> str | None:
    """One fact for the sentences that may excuse the duty, leaving out those that a proviso has named."""
    own, named = sheet.own.rule, " ".join(map(render, provisos))
    paragraphs, numbers = re.findall(r"\((\w+)\)", named), numbers_named(named)
    rest = [
        s for s in excuses if not (top_of(s.clause) in paragraphs if s.rule is own else number_of(s.rule) in numbers)
    ]
    labels = list(dict.fromkeys(sentence.rule.label for sentence in rest))
    if not labels:
        return None
    places = "the rules" if len(labels) > MOST_RULES_NAMED else _either([_as_named(label) for label in labels])
    affirmed, denied = (
        supplied(f"{article} exception in {places} applies here")
        for article in (("another", "no other") if others else ("an", "no"))
    )
    return sheet.add("exception", sheet.own, affirmed, denied, assumed=False)


def _either(names: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _as_named(label: str) -> str:
    return f"rule {label}" if label[0].isdigit() else label
