"""Count a response's right and wrong citations."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from gymc.scorers.reading import bare_label, label_places, plain
from gymc.scorers.units import unit_at

MOST_DISMISSALS = 50
LONGEST_SUBJECT = 160
SHORTEST_LIST = 3
"""Fewer phrases beside a heading may be an explanation."""

# A paragraph's label, as against a short title such as "(Speed)".
_CLAUSE = r"\((?:\w{1,2}|\w{0,2}\d\w{0,2}|[ivxl]{3,6}|aaa|bbb|ccc|bis|ter)\)"
_CLAUSES = rf"(?:{_CLAUSE}){{1,8}}"
_PARAGRAPH = r"(?:(?:sub)?(?:paragraph|section|clause)|para\.?|absatz|abs\.)"
_NAMED = r"(?:§{1,2} ?|\b(?:rules?|sections?|articles?|laws?|regulations?) )"
_SPACED_CLAUSE = re.compile(rf"(?<=[\w)])(?:,? {_PARAGRAPH})? (?={_CLAUSE})")
_CLAUSE_FIRST = re.compile(rf"{_PARAGRAPH} ({_CLAUSES}) of ({_NAMED}?\d[\w.-]{{0,20}}(?<=\w))")
_FURTHER_CLAUSES = re.compile(_CLAUSES)
_TRAILING_CLAUSE = re.compile(r" ?\(\w{1,5}\)$")
_NAMED_BEFORE = re.compile(rf"{_NAMED}$")
_RIGHT, _WHOLE_RULE = "\x01", "\x02"
_NUMBER = r"(?:[a-z]{1,2}[ .]?(?=\d+\.))?\d[\w.-]{0,20}(?<=\w)"
_RUN = re.compile(r"\d+|[a-z]+|.")
_JOINS = re.compile(r"\.?[ ,;/&\n-]{0,4}(?:(?:and|or) )?")
_GOES_ON = re.compile(r"%| (?!and\b|or\b|rule\b|section\b)[^\W\d]")
_DISMISSES = re.compile(
    r"(?:(?:do|does|did)(?: not|n't) (?:apply|matter|decide|bear)"
    r"|(?:is|are)(?: not|n't) (?:relevant|applicable|at issue|engaged)"
    r"|(?:is|are) (?:irrelevant|unrelated|inapplicable)|\((?:not applicable|irrelevant)\))"
    r"|\b(?P<neither>neither|none of)\b[^\n]{1,120}? (?:appl(?:y|ies)|(?:is|are) relevant)\b"
    r"|(?:\bnot|rather than) (?=§|rules? |sections? |articles? |\d)(?P<rest>(?:[^\n;:,.]|\.(?! )|, (?=[§\d])){1,120})"
)
_STATEMENT_START = re.compile(r"[.;!] |\n|\b(?:because|since|as|but|while|whereas|so|and the)\b|, and (?!\S+ \d|[§\d])")
_PROSE = re.compile(r"\b(?:is|are|was|were|has|have|must|may|not|since|because|so|as|but|which|that|than|the|a)\b")
_VERDICT = re.compile(r"violat|compl[iy]|undetermined|breach")


class Cited(NamedTuple):
    right: int
    wrong: int
    """Distinct citations. A rule without its deciding paragraph is neither right nor wrong."""


def cited(text: str, accepted: tuple[str, ...]) -> Cited:
    """Counts the citations of a lower-case, tidied text against the accepted ones."""
    if ") of " in text:
        text = _CLAUSE_FIRST.sub(r"\2\1", text)
    if " (" in text:
        text = _joined(text)
    for label, mark in _known(accepted):
        text = _marked(text, label, mark)
    wrong: set[str] = set()
    run: list[re.Match[str]] = []
    for item in _items(accepted[0] if accepted else "").finditer(text):
        if run and not _JOINS.fullmatch(text, run[-1].end(), item.start()):
            wrong |= _wrong(text, run)
            run = []
        run.append(item)
    if accepted and not any(map(str.isdigit, accepted[0])):
        wrong |= _listed_headings(text)
    return Cited(text.count(_RIGHT), len(wrong | _wrong(text, run)))


def _listed_headings(text: str) -> set[str]:
    """A label such as "Refunds" has no shape to know others by, so these are the phrases in a list that holds it."""
    for line in text.splitlines():
        items = [item.strip(" .") for item in re.split(r"[,;]|^[^:]*:", line)]
        phrases = {item for item in items if item and _RIGHT not in item and not _PROSE.search(item)}
        if _RIGHT in items and len(phrases) >= max(SHORTEST_LIST, len(items) // 2):
            return phrases
    return set()


def cited_as_deciding(text: str, accepted: tuple[str, ...], prompt: str) -> Cited:
    """As `cited`, less the rules that the text says do not apply, and any that the right rule's own title names."""
    found = cited(text, accepted)
    if not found.wrong:
        return found
    for title in _titles(prompt, accepted):
        text = text.replace(title, "")
    kept, done = [], 0
    for dismissal in islice(_DISMISSES.finditer(text), MOST_DISMISSALS):
        start = dismissal.start()
        if not dismissal["neither"] and not dismissal["rest"]:
            subject = _STATEMENT_START.split(text[max(done, start - LONGEST_SUBJECT) : start])[-1]
            # In "violates Rule 7 and Rule 8 does not apply", the first citation is the verdict's.
            verdict = _VERDICT.search(subject)
            own = verdict and _items(accepted[0] if accepted else "").search(subject, verdict.end())
            start -= len(subject) - (own.end() if own else 0)
        kept.append(text[done:start])
        done = dismissal.end()
    return cited("\n…\n".join([*kept, text[done:]]), accepted)


@lru_cache(maxsize=1024)
def _titles(prompt: str, accepted: tuple[str, ...]) -> list[str]:
    """What follows an accepted rule's label on a short line of the prompt, if it has a number and words."""
    labels = [label for label, _ in _known(accepted)]
    lines = [bare_label(line) for line in prompt.splitlines() if len(line) <= LONGEST_SUBJECT]
    titles = [line[len(label) :].strip(" .:-–—") for line in lines for label in labels if line.startswith(f"{label} ")]
    return [title for title in titles if " " in title and any(map(str.isdigit, title))]


def is_amount(text: str, start: int, end: int) -> bool:
    """Whether what looks like a label counts something, as 5 does in "5 knots" and not in "Rule 5 days of rest"."""
    counts = unit_at(text, end)[0] is not None or text[start - 1 : start] in ("$", "€", "£")
    return counts and not _NAMED_BEFORE.search(text, max(0, start - 14), start)


def _joined(text: str) -> str:
    """`7.5(a)(1)` for `7.5 (a) (1)` and `7.5, paragraph (a)(1)`."""
    return _SPACED_CLAUSE.sub(lambda gap: gap[0] if text[max(0, gap.start() - 2) : gap.start()].isalpha() else "", text)


@lru_cache(maxsize=4096)
def _items(citation: str) -> re.Pattern[str]:
    """A pattern for possible citations: numbers, and labels of this one's shape, such as G204 for G101."""
    bare = bare_label(citation)
    word, label = plain(citation).rpartition(bare or " ")[0], bare.partition("(")[0].strip()
    named = f"{_NAMED}|{re.escape(word)}" if word else _NAMED
    shape = "".join(map(_like, _RUN.findall(label)))
    alike = rf"{shape}(?![\w']|[.-]\w)|" if label.strip("0123456789.") else ""
    return re.compile(
        rf"(?=[§\d(\x01\x02{re.escape(word[:1] + label[:1])}]|\b[a-z])"
        rf"(?:(?P<named>{named})?(?:(?P<known>[\x01\x02])"
        rf"|(?<![\w.,$€£'])(?P<number>(?:{alike}{_NUMBER})(?:{_CLAUSES})?))|(?P<clause>{_CLAUSES}))"
    )


def _like(run: str) -> str:
    """A pattern for one part of a label: any number, Roman numeral or letter for one, or else the part itself."""
    if run.isdecimal():
        return r"\d{1,6}"
    if not run.strip("ivxl"):
        return "(?:[ivxl]{1,7}|[a-z])" if len(run) == 1 else "[ivxl]{1,7}"
    return "[a-z]" if len(run) == 1 and run.isascii() and run.isalpha() else re.escape(run)


@lru_cache(maxsize=4096)
def _known(accepted: tuple[str, ...]) -> list[tuple[str, str]]:
    marks: dict[str, str] = {}
    for citation in accepted:
        label = _joined(bare_label(citation))
        marks[label] = marks[label.replace(" (", "(")] = _RIGHT
        while (shorter := _TRAILING_CLAUSE.sub("", label)) not in (label, ""):
            marks.setdefault(label := shorter, _WHOLE_RULE)
    return sorted(marks.items(), key=lambda entry: -len(entry[0]))


def _marked(text: str, label: str, mark: str) -> str:
    pieces, done = [], 0
    for start, end in label_places(text, label):
        if not _FURTHER_CLAUSES.match(text, end) and not is_amount(text, start, end):
            pieces.append(text[done:start])
            done = end
    return mark.join([*pieces, text[done:]])


def _wrong(text: str, run: list[re.Match[str]]) -> set[str]:
    """The run's wrong citations. A bare number is one only with a paragraph, or in a list of citations."""
    listed = len(run) > 3 or any(item["named"] or item["known"] for item in run)
    goes_on = bool(run) and _GOES_ON.match(text, run[-1].end())
    return {
        item["number"] or item["clause"]
        for item in run
        if not item["known"]
        and (item["named"] or "(" in (item["number"] or "") or (listed and not (item is run[-1] and goes_on)))
    }
