"""Cut a rulebook into the excerpts that one request drafts, and those into numbered fragments."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from gymc.compiler.english.segmentation import sentences
from gymc.compiler.tasks.draft import heading
from gymc.types.rule import Clause, Rule

EXCEPTION_WORDS = (
    *("unless", "except", "excepting", "other than", "provided that", "save where"),
    *("es sei denn", "außer", "ausgenommen", "sauf", "à moins que", "salvo", "excepto", "a menos que", "tenzij"),
)
EXCEPTION = re.compile(rf"(?<![\w(])(?:{'|'.join(EXCEPTION_WORDS)})\b", re.IGNORECASE)
ROW_WEIGHT = 0.3
"""A word of a table counts for this much of an excerpt's size, as its rows repeat one another."""


@dataclass(frozen=True, eq=False)
class TextFragment:
    """A sentence, a row of a table, or the part of a sentence after a semicolon or from a word such as "unless"."""

    provision: Rule
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.provision.text[self.start : self.end]

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        """Its paragraph, after the lead-ins above that."""
        paths = _paths(self.provision.clauses)
        whole = Clause(path="", marker="", start=0, end=len(self.provision.text))
        return next((path for path in paths if path[-1].end > self.start), (whole,))


@dataclass(frozen=True)
class NumberedExcerpt:
    fragments: dict[int, TextFragment]
    own: frozenset[str]
    """The ids of the provisions that are drafted. The others are context, which a rule may also cite."""

    def is_own(self, number: int) -> bool:
        return number in self.fragments and self.fragments[number].provision.id in self.own

    @property
    def words(self) -> int:
        return sum(len(each.text) for number, each in self.fragments.items() if self.is_own(number)) // 6

    def numbered(self) -> str:
        """As a request shows it."""
        lines, above = [], tuple[str, ...]()
        for _, group in groupby(self.fragments.items(), lambda item: item[1].provision.id):
            items = list(group)
            provision = items[0][1].provision
            if provision.headings != above:
                lines.append(f"\n# {' / '.join(above := provision.headings)}")
            under = f" (under {provision.parent})" if provision.parent else ""
            lines.append(f"## {heading(provision)}{under}{'' if provision.id in self.own else ' (context)'}")
            for path, run in groupby(items, lambda item: item[1].clauses):
                texts = (f"[{number}] " + re.sub(r"\[(\d+)\]", r"(\1)", each.text) for number, each in run)
                lines.append("  " * (len(path) - 1) + " ".join([path[-1].marker, *texts]).strip())
        return "\n".join(lines).strip()

    def passage(self, numbers: Sequence[int], *, whole_paragraphs: bool) -> str:
        """What a task shows under the heading of the first fragment's provision: sentences, lead-ins and tables."""
        home, blocks = self.fragments[numbers[0]].provision, list[str]()
        for _, group in groupby((self.fragments[n] for n in sorted(set(numbers))), lambda each: each.provision.id):
            cited = list(group)
            if blocks or cited[0].provision is not home:
                blocks.append(heading(cited[0].provision))
            blocks += _lines(cited, whole_paragraphs)
        return "\n".join(blocks)


def _lines(cited: Sequence[TextFragment], whole_paragraphs: bool) -> Iterator[str]:
    provision = cited[0].provision
    lead_ins = {clause.start for each in cited for clause in each.clauses[:-1]}
    clauses = [path[-1] for path in _paths(provision.clauses)]
    for is_table, group in groupby(clauses, lambda clause: clause.kind == "row"):
        run = list(group)
        in_table = is_table and any(each.clauses[-1] in run for each in cited)
        for clause in run:
            parts = sentences(provision, clause)
            shown = [(s, e) for s, e in parts if any(s < each.end and each.start < e for each in cited)]
            if in_table or (whole_paragraphs and shown):
                shown = parts
            elif clause.start in lead_ins:
                shown = sorted({*shown, *parts[-1:]})
            if shown:
                yield " ".join([clause.marker, *(provision.text[start:end] for start, end in shown)]).strip()


def _paths(clauses: Iterable[Clause]) -> Iterator[tuple[Clause, ...]]:
    for clause in clauses:
        yield (clause,)
        yield from ((clause, *path) for path in _paths(clause.children))


def fragments_of(provision: Rule) -> Iterator[TextFragment]:
    for *_, clause in _paths(provision.clauses):
        for start, end in sentences(provision, clause) if clause.kind == "text" else [(clause.start, clause.end)]:
            cuts = {start, end}
            if clause.kind == "text":
                cuts |= {start + found.end() for found in re.finditer(r"; (?=\S+ \S)", provision.text[start:end])}
                cuts |= {found.start() for found in EXCEPTION.finditer(provision.text, start, end)}
            for first, last in pairwise(sorted(cuts)):
                if text := provision.text[first:last].rstrip():
                    yield TextFragment(provision, first, first + len(text))


def excerpts_of(provisions: Sequence[Rule], wanted: Collection[str], words: int) -> list[NumberedExcerpt]:
    """The `wanted` provisions in runs of about `words`, each with up to as many words of context."""
    by_id, positions = {rule.id: rule for rule in provisions}, {rule.id: at for at, rule in enumerate(provisions)}
    citing: dict[str, list[str]] = {}
    for rule in provisions:
        for name in (rule.parent, *(link.rule for link in rule.references)):
            citing.setdefault(name or "", []).append(rule.id)
    runs: list[list[Rule]] = []
    for piece in _pieces([rule for rule in provisions if rule.id in wanted and rule.text.strip()], by_id, words):
        if runs and _size([*runs[-1], *piece]) <= words:
            runs[-1] += piece
        else:
            runs.append(piece)
    excerpts = []
    for run in runs:
        own, room = frozenset(rule.id for rule in run), float(max(words, 500))
        shown = {*own, *(name for rule in run for name in _lineage(rule, by_id))}
        linked = [name for rule in run for name in citing.get(rule.id, ())]
        linked += [link.rule for rule in run for link in rule.references]
        linked += [link.rule for rule in run for link in rule.terms]
        for name in linked:
            if name not in shown and name in by_id and (size := _size([by_id[name]])) <= room:
                shown.add(name)
                room -= size
        fragments = (each for name in sorted(shown, key=positions.__getitem__) for each in fragments_of(by_id[name]))
        excerpts.append(NumberedExcerpt(dict(enumerate(fragments, 1)), own))
    return excerpts


def _pieces(rules: list[Rule], by_id: Mapping[str, Rule], words: int, depth: int = 0) -> Iterator[list[Rule]]:
    """A chapter, or a provision with those numbered under it, stays together if it fits."""
    if len(rules) == 1 or _size(rules) <= words:
        yield from [rules] if rules else ()
        return
    places = {rule.id: (*rule.headings, *_lineage(rule, by_id)) for rule in rules}
    if all(len(place) <= depth for place in places.values()):
        yield from ([rule] for rule in rules)
        return
    for _, group in groupby(rules, lambda rule: places[rule.id][: depth + 1]):
        yield from _pieces(list(group), by_id, words, depth + 1)


def _lineage(rule: Rule, by_id: Mapping[str, Rule]) -> list[str]:
    """The provisions that it is numbered under, outermost first, and then itself."""
    names = [rule.id]
    while (parent := by_id[names[0]].parent) in by_id and parent not in names:
        names.insert(0, str(parent))
    return names


def _size(rules: Iterable[Rule]) -> float:
    """In words of six characters, so that a script without spaces counts too."""
    clauses = (path[-1] for rule in rules for path in _paths(rule.clauses))
    return sum((clause.end - clause.start) * (ROW_WEIGHT if clause.kind == "row" else 1) for clause in clauses) / 6
