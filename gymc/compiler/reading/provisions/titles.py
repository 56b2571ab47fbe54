"""Separates a provision's title from its first words."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from gymc.compiler.reading.document import PLAIN, Block, Kind
from gymc.compiler.reading.language.sentences import (
    ends_clause,
    ends_sentence,
    has_modal,
    has_verb,
    is_title_case,
    reads_as_title,
)
from gymc.compiler.reading.numbering.markers import parse_marker
from gymc.compiler.reading.provisions.drafts import ProvisionDraft

_RUN_IN = re.compile(r"(?P<title>.{2,120}?)(?:\.?\s?(?:—|--)\s?|\.? [–-] |[.:] )(?=[^\sa-zäöüß])")
_STOP_AND_DASH = re.compile(r"(?<=[a-z]{2})\. ?(?:—|--) ?(?=\S)")
_AFTER_EMPHASIS = re.compile(r"\s?(?:[.:]?\s?(?:—|--|[–-] )|[.:](?=\s))?\s*")


def take_titles(drafts: Sequence[ProvisionDraft]) -> None:
    """Moves each title out of its draft's body. Provisions of one depth are titled alike, which settles doubts."""
    peers: defaultdict[object, list[ProvisionDraft]] = defaultdict(list)
    for draft in drafts:
        if draft.label and draft.body:
            peers[draft.label.word, len(draft.label.parts)].append(draft)
    for group in peers.values():
        on_own_line = sum(map(_has_title_line, group)) >= 0.6 * len(group)
        run_in = sum(_plain_run_in(draft.body[0], True) is not None for draft in group) >= max(2, 0.6 * len(group))
        for draft in group:
            _take_title(draft, on_own_line, run_in)
        _take_headings_above(group)


def _take_headings_above(group: list[ProvisionDraft]) -> None:
    """Where nearly every provision has a heading to itself just above its number, that is its title."""
    headed = [draft for draft in group if draft.above and not (draft.title or draft.above[-1].label)]
    children = Counter(draft.above[-1] for draft in headed)
    own = [draft for draft in headed if children[draft.above[-1]] == 1 and not draft.above[-1].body]
    for draft in own if len(own) >= max(2, 0.8 * len(group)) else ():
        draft.title, draft.above = _tidy(draft.above[-1].title), draft.above[:-1]


def _has_title_line(draft: ProvisionDraft) -> bool:
    first = draft.body[0]
    followed = len(draft.body) > 1 or draft.has_children
    return followed and reads_as_title(first.text) and not parse_marker(first.text) and not _is_lead_in(first.text)


def _is_lead_in(text: str) -> bool:
    return text.endswith((":", "：", "—", "–")) and not is_title_case(text)


def _take_title(draft: ProvisionDraft, on_own_line: bool, run_in: bool) -> None:
    first = draft.body[0]
    if first.rows or (parse_marker(first.text) and first.kind is not Kind.HEADING):
        return
    if first.text.endswith(":") and has_modal(first.text) and first.kind is Kind.HEADING:
        first.kind = Kind.TEXT  # the list under it means nothing without its "must not"
    elif first.kind is Kind.HEADING and (dash := _STOP_AND_DASH.search(first.text)):
        draft.title, draft.body[0] = _tidy(first.text[: dash.start()]), first.cut(dash.end())
        draft.body[0].kind = Kind.TEXT
        for block in draft.body[1:2]:
            block.runs_on = not ends_clause(first.text)
    elif _is_whole_title(draft, on_own_line) or (run_in and _has_title_line(draft) and not _RUN_IN.match(first.text)):
        draft.title, draft.body = _tidy(first.text), draft.body[1:]
    elif cut := _emphasised_run_in(first) or _plain_run_in(first, run_in):
        draft.title, draft.body[0] = _tidy(first.text[: cut[0]]), first.cut(cut[1])
    elif first.kind is Kind.HEADING:
        first.kind = Kind.TEXT
    elif on_own_line and len(first.lines) > 1 and _first_line_is_title(first):
        draft.title, draft.body[0] = _tidy(first.lines[0].text), first.with_lines(first.lines[1:])


def _is_whole_title(draft: ProvisionDraft, on_own_line: bool) -> bool:
    first = draft.body[0]
    text, followed = first.text, len(draft.body) > 1 or draft.has_children
    if first.kind is Kind.HEADING or (PLAIN not in first.faces and len(text) < 150):
        is_statement = has_verb(text) and ends_clause(text) and not text.endswith("?") and not is_title_case(text)
        return not is_statement or (on_own_line and followed)
    if _has_title_line(draft):
        return on_own_line or (not ends_sentence(text) and is_title_case(text))
    return on_own_line and len(text) < 150 and not ends_clause(text) and (followed or reads_as_title(text))


def _first_line_is_title(block: Block) -> bool:
    return reads_as_title(block.lines[0].text) and block.lines[1].text[:1].isupper()


def _emphasised_run_in(block: Block) -> tuple[int, int] | None:
    """The end of a title in bold or italics, and the start of the text. A sentence's emphasised subject is no title."""
    faces, text = block.faces, block.text
    end = len(faces) - len(faces.lstrip(faces[0]))
    if faces[0] == PLAIN or end > 160 or not (after := _AFTER_EMPHASIS.match(text, end)):
        return None
    rest = text[after.end() :]
    separated = bool(after[0].strip()) or text[:end].rstrip().endswith((".", ":", "—", "–", "?"))
    at_line_end = end in (len(block.lines[0].text), len(block.lines[0].text) + 1)
    if not rest or text[0].islower() or (rest[0].islower() and not after[0].strip().endswith(("–", "-", "—"))):
        return None
    if has_verb(text[:end]) and not is_title_case(text[:end]) and ends_sentence(text[:end]):
        return None
    return (end, after.end()) if separated or at_line_end or parse_marker(rest) else None


def _plain_run_in(block: Block, usual: bool) -> tuple[int, int] | None:
    found = _RUN_IN.match(block.text)
    if not found or not reads_as_title(title := found["title"]) or len(title.rpartition(" ")[2]) < 3:
        return None
    if block.text[found.end("title")] == ":" and block.text[found.end() :][:1].isdigit():
        return None
    is_title = (title.isupper() and len(title) > 4) or (usual and (is_title_case(title) or title.count(" ") < 6))
    return (found.end("title"), found.end()) if is_title else None


def _tidy(title: str) -> str:
    title = title.strip(" -–—:")
    if title.startswith(("(", "[")) and title.endswith((")", "]")) and title.count(title[0]) == 1:
        title = title[1:-1]
    return title.removesuffix(".")
