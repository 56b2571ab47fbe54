"""Decides which of a document's numberings label its provisions, and which only count the items of lists."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from gymc.compiler.reading.document import Block
from gymc.compiler.reading.numbering.annexes import later_rules, lettered_rules, without_cited_annexes, without_strays
from gymc.compiler.reading.numbering.extent import FEW_RULES, Chain, Extent, in_order
from gymc.compiler.reading.numbering.inner_lists import without_inner_lists
from gymc.compiler.reading.numbering.sequence import LabelCandidate, LabelStep, find_sequence, runs, step

_DOTTED, _CODED, _PLAIN, _ROMAN = "1.1", "A1", "1", "I"
_ENOUGH = 0.25
"""The share of the text that a numbering must govern to be the document's own."""
_LONG_PROVISION = 3000
_FEW_CODES = 8
"""Beside another numbering, fewer codes than this (A1, A2, A3) name parts or classes."""


def choose_labels(blocks: Sequence[Block], candidates: Sequence[LabelCandidate]) -> Chain:
    """The candidates that open a provision or a division, in order. Empty if the document is not numbered."""
    families: defaultdict[str, Chain] = defaultdict(list)
    for candidate in candidates:
        families[_family(candidate)].append(candidate)
    divisions = divisions_among(candidates, blocks)
    extent = Extent(blocks, divisions)
    plain, roman = families.pop(_PLAIN, []), find_sequence(families.pop(_ROMAN, []))
    chains = [find_sequence(members) for members in families.values() if members[0].label.division is None]
    marked = _marked_labels([chain for chain in chains if _counts(chain)], extent)
    chosen = _with_plain_numbers(marked, plain, extent)
    if len(roman) > 1 and _counts(roman) and _outranks(roman, chosen, extent):
        chosen = roman
    if extent.share(chosen) < _ENOUGH and len(marked) < 10:
        return divisions if len(divisions) > 1 and extent.share(divisions) >= _ENOUGH else []
    chosen = without_strays(chosen, divisions, blocks)
    chosen = in_order(chosen, _doubles(chosen, candidates, blocks), lettered_rules(chosen, blocks, extent))
    return in_order(chosen, without_cited_annexes(divisions, chosen))


def _doubles(chosen: Chain, candidates: Sequence[LabelCandidate], blocks: Sequence[Block]) -> Chain:
    """Where an author gave two neighbouring rules one dotted number, the one that the sequence left out."""
    dotted = {member.index: member for member in chosen if _family(member) == _DOTTED and not member.heading}
    return [
        each
        for each in candidates
        if each.weight >= 1 and not each.heading and not blocks[each.index].runs_on
        for at in (each.index - 1, each.index + 1)
        if at in dotted and dotted[at].label.printed == each.label.printed
    ]


def _outranks(roman: Chain, chosen: Chain, extent: Extent) -> bool:
    """I, II, III are the provisions only where no other numbering governs nearly as much."""
    return extent.share(chosen) < 0.6 * extent.share(roman)


def divisions_among(candidates: Sequence[LabelCandidate], blocks: Sequence[Block]) -> Chain:
    """The candidates that open a part, a chapter, an annex or the like."""
    return [each for each in candidates if each.label.division is not None and _opens_division(each, blocks)]


def _family(candidate: LabelCandidate) -> str:
    label = candidate.label
    if label.word:
        return label.word
    if len(label.parts) > 1 or (label.prefix and label.printed[len(label.prefix)] == "."):
        return _DOTTED
    return _CODED if label.prefix else _ROMAN if label.printed[0].isalpha() else _PLAIN


def _opens_division(candidate: LabelCandidate, blocks: Sequence[Block]) -> bool:
    block = blocks[candidate.index]
    rest = block.text[candidate.label.end :].strip()
    is_phrase = len(rest) < 120 and not rest[:1].islower() and (not rest.endswith((".", ";", ",")) or rest.isupper())
    return candidate.heading or (is_phrase and candidate.weight > -1)


def _counts(chain: Chain) -> bool:
    """Whether the numbers go up in small steps often enough not to be chance."""
    if len(chain) == 1:
        return bool(chain[0].label.word) and chain[0].weight >= 1
    steps = Counter(step(before.label, after.label) for before, after in pairwise(chain))
    close = steps[LabelStep.NEXT] + steps[LabelStep.GAP] + 0.5 * steps[LabelStep.RESTART]
    return bool(chain) and (close >= 0.4 * steps.total() or all(each.emphasised or each.label.word for each in chain))


def _marked_labels(chains: list[Chain], extent: Extent) -> Chain:
    """The labels that a word, a letter or a dot marks as such. The widest numbering leads, and others join it."""
    chains = [chain for chain in chains if not _are_paragraphs_of_articles(chain, chains, extent)]
    chains.sort(key=lambda chain: -extent.share(chain) * (1.3 if chain[0].label.word else 1) * min(len(chain), 4))
    chosen = chains[0] if chains else []
    for chain in chains[1:]:
        in_its_own_right = len(chain) > 2 and extent.share(chain) >= 0.1
        joining = [run for run in runs(chain) if _belongs(run, chosen, extent, in_its_own_right)]
        chosen = in_order(chosen, *joining)
    return chosen


def _are_paragraphs_of_articles(chain: Chain, chains: list[Chain], extent: Extent) -> bool:
    """In Romance and Slavic codes each article counts its own paragraphs § 1, § 2."""
    articles = next((other for other in chains if other[0].label.word == "article"), None)
    if chain[0].label.word != "§" or not articles or sum(member.heading for member in chain) > len(chain) / 2:
        return False
    return sum(extent.holder(articles, member) is not None for member in chain) > len(chain) / 2


def _belongs(run: Chain, chosen: Chain, extent: Extent, in_its_own_right: bool) -> bool:
    holders = [extent.holder(chosen, member) for member in run]
    first = run[0].label
    if holders[0] and holders[0].label.contains(first):
        return True  # 5.1 under Article 5
    if _parents(run, chosen):
        return True
    if not first.word and not first.prefix and holders[0] and len(set(holders)) == 1:
        return False  # 1.1 and 1.2 under § 5 are its items
    if _family(run[0]) == _CODED and len(run) < _FEW_CODES:
        return False
    headed = all(member.heading for member in run)
    is_among = len(run) > 1 and any(holders[1:])
    return in_its_own_right or (bool(first.word) and (headed or is_among))


def _parents(run: Chain, chosen: Chain) -> bool:
    """Whether labels of the run are followed by labels that are numbered under them."""
    places = ((member, bisect_right(chosen, member.index, key=lambda other: other.index)) for member in run)
    return any(at < len(chosen) and member.label.contains(chosen[at].label) for member, at in places)


def _with_plain_numbers(marked: Chain, plain: Chain, extent: Extent) -> Chain:
    """Adds the bare numbers that are provisions or their headings: 1, 2, 3 usually count the items of a list."""
    tops, chain = _tops(marked, plain), _plain_chain(plain, extent)
    if extent.share(in_order(marked, tops)) < 0.5 * extent.share(chain):
        if extent.share(marked) >= 0.1 and _follow_on(marked, first := max(runs(chain), key=len)):
            return in_order(first, marked)
        children = [each for each in marked if (top := extent.holder(chain, each)) and top.label.contains(each.label)]
        return in_order(chain, children, [member for member in marked if member.heading and member.label.word])
    kept = later_rules(marked, in_order(list(set(plain) - set(tops))), extent)
    if tops:
        return in_order(marked, tops, kept)
    long_provisions = bool(marked) and median(extent.lengths(marked)) > _LONG_PROVISION
    for run in runs(chain):
        holders = {extent.holder(marked, member) for member in run}
        runs_through = len(holders - {None}) > 2 and len(run) > len(holders)
        stands_apart = holders == {None} and extent.share(run) >= _ENOUGH
        if runs_through or stands_apart or (long_provisions and all(member.heading for member in run)):
            kept += run
    return in_order(marked, kept)


def _follow_on(marked: Chain, run: Chain) -> bool:
    """Whether articles or the like count from 1 after the bare numbers have ended, as they do after a preamble."""
    worded = [member for member in marked if member.label.word]
    return len(worded) >= FEW_RULES and worded[0].label.parts == ((1, ""),) and run[-1].index < worded[0].index


def _tops(marked: Chain, plain: Chain) -> Chain:
    """The bare numbers that dotted ones are numbered under, and their fellows that have no such children."""
    dotted = [member for member in marked if _family(member) == _DOTTED and not member.label.prefix]
    fitting, parents = [], []
    item = None  # the latest item of a list inside a dotted provision
    for candidate in plain:
        at = bisect_right(dotted, candidate.index, key=lambda other: other.index)
        before = dotted[at - 1].label.parts[0] if at else (-1, "")
        after = dotted[at].label.parts[0] if at < len(dotted) else None
        number = candidate.label.parts[0]
        restarted = after is not None and after < before
        is_parent = number == after != before and candidate.weight > 0
        leads_straight_in = is_parent and dotted[at].index == candidate.index + 1
        if at and not candidate.heading and not leads_straight_in and _is_list_item(candidate, item, dotted[at - 1]):
            item = candidate
        elif (before < number or restarted) and (after is None or number <= after or (restarted and before < number)):
            fitting.append(candidate)
            if is_parent and (candidate.heading or dotted[at].headings_before - candidate.headings_before <= 1):
                parents.append(candidate)
    if not parents or len(parents) < 0.3 * len({member.label.parts[0] for member in dotted}):
        return []
    usual = Counter(parent.style for parent in parents).most_common(1)[0][0]
    starts = {member.index for member in dotted}
    return in_order(find_sequence(fitting, usual), [parent for parent in parents if parent.index + 1 in starts])


def _is_list_item(candidate: LabelCandidate, item: LabelCandidate | None, provision: LabelCandidate) -> bool:
    if candidate.label.parts == ((1, ""),):
        return True
    if item is None or item.index < provision.index or item.style != candidate.style:
        return False
    return abs(item.indent - candidate.indent) < 1 and step(item.label, candidate.label) is LabelStep.NEXT


def _plain_chain(plain: Chain, extent: Extent) -> Chain:
    """The numbering of the style that governs most text. Numbers that run through its headings join it."""
    plain = list(without_inner_lists(plain, extent))
    styles = [style for style, count in Counter(each.style for each in plain).most_common(4) if count > 1]
    chains = [chain for style in styles if _counts(chain := find_sequence(plain, style)) and len(chain) > 1]
    if not chains:
        return []
    chains.sort(key=lambda chain: -extent.share(chain) * (1.3 if chain[0].emphasised else 1) / len(runs(chain)) ** 0.1)
    best = list(chains[0])
    for each in plain[plain.index(best[-1]) + 1 :]:  # the last few may be printed otherwise
        if each.indent > best[-1].indent + 1.3:
            continue
        if each.weight < 1 or step(best[-1].label, each.label) is not LabelStep.NEXT:
            break
        best.append(each)
    for other in chains[1:]:
        for run in runs([member for member in other if member.style != best[0].style]):
            holders = {extent.holder(chains[0], member) for member in run}
            if len(holders - {None}) > 2 and len(run) > len(holders):
                best = in_order(best, run)
    return best
