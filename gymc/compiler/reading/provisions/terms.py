"""Finds the terms that rules define, and links their uses."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from gymc.compiler.reading.language import keywords
from gymc.compiler.reading.language.patterns import any_of
from gymc.compiler.reading.language.sentences import has_verb
from gymc.compiler.reading.provisions.references import Linked
from gymc.compiler.reading.rulebook import LooseEnd
from gymc.types.rule import Link, Rule

_MEANS = any_of(keywords.DEFINING_WORDS)
_NOT_THE_NOUN = r"(?! (?:of|for|by) )"
_QUOTED = r"[“\"‘'„«]+ ?(?P<quoted>[^“”\"„«»‘’\n]{2,60}?)[ ,]?[”\"’'“»]+"
_TERM = r"(?P<term>[^\W\d_][\w’'/ -]{1,60}?)(?: \((?P<short>[\w -]{2,30})\))?"
_DEFINITION = re.compile(
    rf"(?:{_QUOTED}|(?:^|(?<=[.,] ))(?:(?:[Tt]he term|An?|The|an?|the) )?{_TERM}),? {_MEANS}\b{_NOT_THE_NOUN}"
)
_ENTRY = re.compile(rf"(?:{_QUOTED}|{_TERM})(?:[:.]| [-–—]|—|(?<=[”\"“»])) ?\w")
_DEFINED_ELSEWHERE = re.compile(rf"(?:{_QUOTED}|[Tt]he term {_TERM}),? \(?{any_of(keywords.DEFINED_ELSEWHERE_WORDS)}")
_WORD = re.compile(r"\w+")
_MAX_WORDS = 6


def link_terms(rules: Sequence[Rule]) -> tuple[dict[str, list[str]], Linked]:
    """The terms that each rule defines, and each rule's first use of a term that another defines."""
    defined: dict[str, list[str]] = {}
    homes: defaultdict[tuple[str, ...], dict[str, str]] = defaultdict(dict)  # a term's words → rule id → clause path
    for rule in rules:
        for term, path in _definitions(rule):
            key = tuple(_WORD.findall(term.lower()))
            if key and rule.id not in homes[key]:
                homes[key][rule.id] = path
                defined.setdefault(rule.id, []).append(term)
    linked = Linked()
    openings = sorted({"[ ’'/-]".join(key[:2]) for key in homes})
    firsts = re.compile(rf"(?<!\w)(?=({'|'.join(openings)}))")
    for rule in rules:
        for start, end, key in _uses(rule.text, homes, firsts):
            if rule.id in homes[key]:
                continue
            if len(homes[key]) == 1:
                [(home, path)] = homes[key].items()
                linked.links[rule.id].append(Link(start=start, end=end, rule=home, path=path))
            else:
                linked.ambiguous.append(LooseEnd(rule=rule.id, text=rule.text[start:end], candidates=tuple(homes[key])))
        for found in _DEFINED_ELSEWHERE.finditer(rule.text) if "defin" in rule.text or "meaning" in rule.text else ():
            term = found["quoted"] or found["term"]
            if tuple(_WORD.findall(term.lower())) not in homes:
                linked.unresolved.append(LooseEnd(rule=rule.id, text=term))
    return defined, linked


def _definitions(rule: Rule) -> Iterator[tuple[str, str]]:
    is_glossary = not keywords.GLOSSARY_WORDS.isdisjoint(_WORD.findall(rule.title.lower()))
    if not is_glossary and not any(verb in rule.text for verb in keywords.DEFINING_WORDS):
        return
    for clause in (clause for top in rule.clauses for clause in top.walk()):
        text = rule.text[clause.start : clause.end]
        matches = list(_DEFINITION.finditer(text)) if any(verb in text for verb in keywords.DEFINING_WORDS) else []
        if not matches and is_glossary and (entry := _ENTRY.match(text)):
            matches = [entry]
        for found in matches:
            for term in filter(None, (found["quoted"], found["term"], found["short"])):
                if found["quoted"] or _can_be_term(term):
                    yield term, clause.path


def _can_be_term(term: str) -> bool:
    parts = term.lower().split()
    is_cut_off = parts[-1] in keywords.JOINING_WORDS or not keywords.NOT_TERM_WORDS.isdisjoint((parts[0], parts[-1]))
    return len(parts) <= _MAX_WORDS and not has_verb(term) and not is_cut_off


def _uses(
    text: str, terms: Collection[tuple[str, ...]], firsts: re.Pattern[str]
) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """The first use of each term, singular or plural. The longest term wins where several fit."""
    if not terms:
        return
    lowered = text.lower() if len(text.lower()) == len(text) else text
    seen, end = set(), 0
    for first in firsts.finditer(lowered):
        following = list(islice(_WORD.finditer(lowered, first.start(1)), _MAX_WORDS)) if first.start(1) >= end else []
        names = [word[0] for word in following]
        for length in range(len(names), 0, -1):
            key = tuple(names[:length])
            if key in terms or (key := (*key[:-1], key[-1].removesuffix("s"))) in terms:
                end = following[length - 1].end()
                if key not in seen:
                    seen.add(key)
                    yield first.start(1), end, key
                break
