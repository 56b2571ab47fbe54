"""The terms that a book defines, each with its meaning."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.english.segmentation import all_sentences, comparable
from gymc.compiler.reading.language import keywords
from gymc.compiler.reading.language.patterns import any_of
from gymc.types.rule import Rule, Span

LONGEST = 320
"""Characters of a meaning."""
LONGEST_TERM = 6
"""Words."""
FEWEST_ENTRIES = 8
GLOSSARY_SHARE = 0.8
"""A rule or a book with so many entries, and this share of them, is a glossary, whatever it is called."""

_GLOSSARY = keywords.GLOSSARY_WORDS | {"dictionary", "lexicon", "vocabulary", "glossar", "wörterbuch", "glossaire"}
_MEANS = any_of(keywords.DEFINING_WORDS)
_CLOSE = r"[”\"’'“»]*(?: \([^()]{1,30}\))?,?"
_ENTRY = re.compile(r"[“\"‘'„«]?([^\W\d_][\w’'/ -]{1,60}?)[”\"’'“»]?(?: \([^()]{1,30}\))?(?::| [-–—]|—) ?(?=\w)")
_DUTY = re.compile(r"\b(?:must|shall|may|should|muss|muß|müssen|darf|dürfen|doit|doivent|debe|deben)\b")


@dataclass(frozen=True)
class Definition:
    rule: Rule
    term: str
    meaning: str
    span: Span


def definitions(rules: Sequence[Rule], title: str) -> Iterator[Definition]:
    """From `Rule.defines`, from lines of the form "term: meaning", and from rules that are entries under a term."""
    entries = [rule for rule in rules if _is_entry(rule)]
    # A numbered rulebook's short titles name topics. Only unnumbered headings are taken for terms unasked.
    unnumbered = sum(rule.title == rule.label or not rule.title for rule in entries)
    is_dictionary = _names_a_glossary(title) or unnumbered >= max(FEWEST_ENTRIES, GLOSSARY_SHARE * len(rules))
    is_dictionary |= _are_entries([line for rule in rules for line in _lines(rule)])
    for rule in rules:
        found = {each.term: each for each in (*_of_lines(rule, is_dictionary), *_declared(rule))}
        under_glossary = is_dictionary or _names_a_glossary("".join(rule.headings[-1:]))
        if not found and under_glossary and _is_entry(rule) and not _names_a_glossary(_term_of(rule)):
            _, start, end = next(all_sentences(rule))
            end = len(rule.text) if len(rule.text) <= LONGEST else end
            found = {"": _definition(rule, _term_of(rule), start, end)}
        yield from (each for each in found.values() if _is_whole(each.meaning))


def _names_a_glossary(title: str) -> bool:
    return not _GLOSSARY.isdisjoint(comparable(title).split())


def _term_of(rule: Rule) -> str:
    return rule.title or ("" if any(map(str.isdigit, rule.label)) else rule.label)


def _is_entry(rule: Rule) -> bool:
    single = bool(rule.text.strip()) and "\n" not in rule.text and bool(rule.clauses)
    return single and 0 < len(_term_of(rule).split()) <= LONGEST_TERM and not _DUTY.search(rule.text)


def _declared(rule: Rule) -> Iterator[Definition]:
    for printed in rule.defines:
        term = printed.strip("“”\"‘’'„«» ")
        pattern = re.compile(rf"(?<!\w){re.escape(term)}{_CLOSE} {_MEANS},? (?!of |for |by )(?=\w)")
        entry = re.compile(rf"[“\"‘'„«]*{re.escape(term)}{_CLOSE}(?:[:.]| [-–—]|—) ?(?=\w)")
        found = []
        for clause, start, end in all_sentences(rule):
            if match := pattern.search(rule.text, start, end):
                found.append(_definition(rule, term, match.end(), end))
            elif start == clause.start and (match := entry.match(rule.text, start, clause.end)):
                found.append(_definition(rule, term, match.end(), clause.end))
        # A rule that defines a term twice has no one meaning for it.
        yield from found if len(found) == 1 else ()


def _lines(rule: Rule) -> Iterator[Definition | None]:
    """For each paragraph, the entry that it would be in a glossary."""
    for clause in (clause for top in rule.clauses for clause in top.walk() if clause.kind == "text"):
        match = _ENTRY.match(rule.text, clause.start, clause.end)
        is_entry = match and len(match[1].split()) <= LONGEST_TERM
        yield _definition(rule, match[1], match.end(), clause.end) if match and is_entry else None


def _are_entries(lines: Sequence[Definition | None]) -> bool:
    """ "Lights: each boat must show one" has an entry's form too, and does not count."""
    terms = {line.term for line in lines if line and not _DUTY.search(line.meaning)}
    return len(terms) >= max(FEWEST_ENTRIES, GLOSSARY_SHARE * len(lines))


def _of_lines(rule: Rule, is_dictionary: bool) -> list[Definition]:
    lines = list(_lines(rule))
    found = [line for line in lines if line]
    named = any(map(_names_a_glossary, (rule.title, rule.label, *rule.headings[-1:])))
    distinct = len({comparable(each.term) for each in found}) == len(found)
    is_glossary = is_dictionary or named or _are_entries(lines)
    return found if is_glossary and distinct and (len(found) > 1 or not _term_of(rule)) else []


def _definition(rule: Rule, term: str, start: int, end: int) -> Definition:
    return Definition(rule, term, re.sub(r"(?:;(?: and| or)?|\.)$", "", rule.text[start:end]), rule.span(start, end))


def _is_whole(meaning: str) -> bool:
    """A meaning that goes on in a list below it is only a beginning."""
    return len(comparable(meaning)) > 0 and len(meaning) <= LONGEST and not meaning.endswith((":", "—", "–", ","))
