"""Find the passages of a rulebook that a question cites, or that bear on it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gymc.compiler.tasks.draft import heading
from gymc.types.rule import Clause, Rule

CHUNK_WORDS = 120
"""A longer rule is searched clause by clause."""

_WORD = re.compile(r"[\u3040-\u9fff]|\d+(?:\.\d+)+|\w+")
_KIND = re.compile(r"^(?:§+|(?:rule|section|sec|article|art|paragraph|para|law|clause|regulation)\b\.?)")
_STOP_LISTS = {"en": "EN_PLUS", "de": "GERMAN", "fr": "FRENCH", "es": "SPANISH", "it": "ITALIAN", "nl": "DUTCH"}
_PATH = re.compile(r"(?:\(\w{1,5}\))+$")


@dataclass(frozen=True)
class RuleExcerpt:
    """Some lines of a rule."""

    rule: Rule
    lines: tuple[int, ...]

    @property
    def page(self) -> int | None:
        """Of its last line, since the first may be a lead-in from an earlier page."""
        start = sum(len(line) + 1 for line in self.rule.text.split("\n")[: self.lines[-1]])
        return self.rule.span(start, start + 1).page


class Retriever:
    def __init__(self, rules: Sequence[Rule], language: str, stories: Mapping[str, str] | None = None) -> None:
        """`stories` has, by rule id, situations in people's words, through which that rule is also found."""
        self._language, self._rules, self._stories = language, {rule.id: rule for rule in rules}, stories or {}
        self._lines = {rule.id: rule.text.split("\n") for rule in rules}
        self._places = {rule.id: place for place, rule in enumerate(rules)}
        self._children: defaultdict[str | None, list[Rule]] = defaultdict(list)
        self._named: list[defaultdict[str, list[Rule]]] = [defaultdict(list) for _ in range(4)]
        for rule in rules:
            self._children[rule.parent].append(rule)
            spellings = (_squeezed(rule.id), _bare(rule.label), _squeezed(rule.title), _squeezed(heading(rule)))
            for names, spelling in zip(self._named, spellings, strict=True):
                names[spelling].append(rule)

    def cited(self, citation: str, most_words: int) -> list[RuleExcerpt]:
        """The rule with those numbered under it, or only its cited clause if it is long. Empty unless it names one."""
        path = found[0] if (found := _PATH.search(_squeezed(citation))) else ""
        rule = self._rule(citation) or self._rule(_squeezed(citation).removesuffix(path))
        if rule is None:
            return self._section(_bare(citation))
        whole = [self._whole(each) for each in self._descendants(rule)]
        if path and self._words(whole) > most_words:
            for clause, above in _nested(rule.clauses):
                if _squeezed(clause.path) == path:
                    return [RuleExcerpt(rule, _lines_of(rule, (*above, *clause.walk())))]
        return whole

    def search(self, question: str, most_words: int) -> list[RuleExcerpt]:
        """The best matches by BM25, best first, for as long as they fit. None if no word of the question occurs."""
        question = self._telling(question) if self.bears_on(question) else question
        if not self._chunks or not (words := self._index.get_tokens_ids(self._tokens(question))):
            return []
        scores, chosen, length = self._index.get_scores_from_ids(words), list[RuleExcerpt](), 0
        if self._stories and (told := self._story_index.get_tokens_ids(self._tokens(question))):
            scores = self._with_stories(scores / scores.max(), self._story_index.get_scores_from_ids(told))
        for place in (-scores).argsort(kind="stable"):
            length += self._words([self._chunks[place]])
            if scores[place] <= 0 or (chosen and length > most_words):
                break
            chosen.append(self._chunks[place])
        return chosen

    def _with_stories(self, scores: Any, told: Any) -> Any:
        """A rule's stories weigh as much as its words. For a rule that has none, its words count twice."""
        by_rule = dict(zip(self._stories, told / told.max(), strict=True))
        return scores + [by_rule.get(chunk.rule.id, own) for chunk, own in zip(self._chunks, scores, strict=True)]

    def bears_on(self, question: str) -> bool:
        """Whether the book has any word of the question, other than its language's stop words."""
        return bool(self._chunks and self._index.get_tokens_ids(self._tokens(self._telling(question))))

    def _telling(self, question: str) -> str:
        """Without stop words. A rulebook seldom has "I" or "my", so BM25 would take those for rare and telling."""
        from bm25s import stopwords

        common = getattr(stopwords, f"STOPWORDS_{_STOP_LISTS.get(self._language)}", ())
        return " ".join(word for word in _WORD.findall(question.casefold()) if word not in common)

    def printed(self, excerpts: Iterable[RuleExcerpt]) -> str:
        """In the book's order, each under its label and after any lead-in, with … where lines are left out."""
        shown: defaultdict[str, set[int]] = defaultdict(set)
        for excerpt in excerpts:
            for each in (*self._lead_ins(excerpt.rule), excerpt):
                shown[each.rule.id].update(each.lines)
        blocks = []
        for name in sorted(shown, key=self._places.__getitem__):
            lines = (
                line if number in shown[name] else "…"
                for number, line in enumerate(self._lines[name])
                if not number or shown[name] & {number - 1, number}
            )
            blocks.append("\n".join((heading(self._rules[name]), *lines)).strip())
        return "\n\n".join(blocks)

    def _rule(self, name: str) -> Rule | None:
        spellings = (_squeezed(name), _bare(name), _squeezed(name), _squeezed(name))
        found = (names.get(spelling, ()) for names, spelling in zip(self._named, spellings, strict=True) if spelling)
        return next((rules[0] for rules in found if len(rules) == 1), None)

    def _section(self, number: str) -> list[RuleExcerpt]:
        """`7` stands for 7.1, 7.2 and so on, where it is only a heading."""
        under = (rules for label, rules in self._named[1].items() if label.startswith(f"{number}."))
        return [self._whole(rules[0]) for rules in under if len(rules) == 1]

    def _descendants(self, rule: Rule) -> Iterator[Rule]:
        yield rule
        for child in self._children[rule.id]:
            yield from self._descendants(child)

    def _lead_ins(self, rule: Rule) -> list[RuleExcerpt]:
        """The rules above this one whose sentence it finishes."""
        parent = self._rules.get(rule.parent or "")
        if parent is None or parent.text.rstrip().endswith(".") or len(parent.text.split()) > CHUNK_WORDS:
            return []
        return [*self._lead_ins(parent), self._whole(parent)]

    def _whole(self, rule: Rule) -> RuleExcerpt:
        return RuleExcerpt(rule, tuple(range(len(self._lines[rule.id]))))

    def _text(self, excerpt: RuleExcerpt) -> str:
        return "\n".join(self._lines[excerpt.rule.id][line] for line in excerpt.lines)

    def _words(self, excerpts: Iterable[RuleExcerpt]) -> int:
        return sum(len(self._text(excerpt).split()) for excerpt in excerpts)

    def _cut(self, rule: Rule, clauses: Sequence[Clause], above: tuple[Clause, ...]) -> Iterator[RuleExcerpt]:
        """A clause stays with its lead-ins, and the rows of a table stay together."""
        if rows := [clause for clause in clauses if clause.kind == "row"]:
            yield RuleExcerpt(rule, _lines_of(rule, (*above, *rows)))
        for clause in (clause for clause in clauses if clause.kind != "row"):
            excerpt = RuleExcerpt(rule, _lines_of(rule, (*above, *clause.walk())))
            if clause.children and self._words([excerpt]) > CHUNK_WORDS:
                yield from self._cut(rule, clause.children, (*above, clause))
            else:
                yield excerpt

    @cached_property
    def _chunks(self) -> list[RuleExcerpt]:
        chunks: list[RuleExcerpt] = []
        for whole in (self._whole(rule) for rule in self._rules.values() if rule.text):
            is_long = whole.rule.clauses and self._words([whole]) > CHUNK_WORDS
            chunks += self._cut(whole.rule, whole.rule.clauses, ()) if is_long else [whole]
        return chunks

    @cached_property
    def _index(self) -> Any:
        return self._indexed("\n".join((*chunk.rule.headings[-1:], self.printed([chunk]))) for chunk in self._chunks)

    @cached_property
    def _story_index(self) -> Any:
        return self._indexed(self._stories.values())

    def _indexed(self, texts: Iterable[str]) -> Any:
        import bm25s  # Here, or every command would wait for it to load.

        index = bm25s.BM25()
        index.index([self._tokens(text) for text in texts], show_progress=False)
        return index

    @cached_property
    def _stemmer(self) -> Any:
        import Stemmer

        try:
            return Stemmer.Stemmer(self._language)
        except KeyError:
            return None

    def _tokens(self, text: str) -> list[str]:
        words = _WORD.findall(text.casefold())
        return self._stemmer.stemWords(words) if self._stemmer else words


def _squeezed(name: str) -> str:
    return "".join(name.casefold().split()).rstrip(".")


def _bare(label: str) -> str:
    """`§ 97.1`, `Section 97.1` and `97.1.` are all `97.1`."""
    return _squeezed(_KIND.sub("", label.strip().casefold()))


def _nested(clauses: Sequence[Clause], above: tuple[Clause, ...] = ()) -> Iterator[tuple[Clause, tuple[Clause, ...]]]:
    for clause in clauses:
        yield clause, above
        yield from _nested(clause.children, (*above, clause))


def _lines_of(rule: Rule, clauses: Iterable[Clause]) -> tuple[int, ...]:
    ends = ((rule.text.count("\n", 0, clause.start), rule.text.count("\n", 0, clause.end)) for clause in clauses)
    return tuple(sorted({line for first, last in ends for line in range(first, last + 1)}))
