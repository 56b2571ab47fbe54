"""Warns where another numbering could be the document's own, or the chosen one looks wrong."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from gymc.compiler.reading.document import Block, Kind
from gymc.compiler.reading.language.sentences import ends_clause, has_modal
from gymc.compiler.reading.numbering.labels import Label, parse_enclosed, parse_label
from gymc.compiler.reading.numbering.sequence import LabelCandidate, LabelStep, step

_MIN_WORDED, _MIN_BARE, _MIN_IN_ONE_RULE = 3, 5, 10
_MIN_TO_JUDGE = 10
_MOST_WARNINGS = 2

Run = list[tuple[Block, Label]]


def pattern_option(label: Label) -> str:
    """The option that makes rules of the labels that are printed like this one."""
    shape = re.sub(r"([.()\[\]*+?])", r"\\\1", label.printed)
    shape = re.sub(r"(?:(?<= )|^)[IVXLC]+$", "[IVXLC]+", re.sub(r"\d+", r"\\d+", shape))
    if label.word and len(label.parts) == 1 and shape.endswith(r"\d+"):
        shape += "[A-Za-z]?"
    elif not label.word and label.close[:1] in (".", ")"):
        shape += f"(?=[{label.close[0]}] )"
    return f"--label-pattern '{shape}'"


def numbering_warnings(
    blocks: Sequence[Block], chosen: Sequence[LabelCandidate], owners: Mapping[Block, str]
) -> list[str]:
    """`owners` has the label of the rule that each block is text of."""
    labels = [each for each in chosen if each.label.division is None]
    rivals = sorted(_unchosen_runs(blocks, {each.index for each in chosen}), key=len, reverse=True)
    rule_sizes: Counter[str] = Counter()
    for block, label in owners.items():
        rule_sizes[label] += len(block.text)
    said: dict[str, str] = {}
    for run in rivals:
        if problem := _how_it_competes(run, labels, owners, rule_sizes):
            option, span = pattern_option(run[0][1]), f"{run[0][1].printed} to {run[-1][1].printed}"
            said.setdefault(option, f"{span} {problem}; if they are the rules, give {option}.")
    return [*_unlike_a_book(blocks, labels), *said.values()][:_MOST_WARNINGS]


def _unchosen_runs(blocks: Sequence[Block], chosen: set[int]) -> Iterator[Run]:
    """Labels that are printed alike and go up by one."""
    alike: defaultdict[tuple[object, ...], list[Run]] = defaultdict(list)
    for index, block in enumerate(blocks):
        if index in chosen or block.kind not in (Kind.TEXT, Kind.HEADING):
            continue
        label = parse_enclosed(block.text) or parse_label(block.text)
        if label and label.division is None:
            runs = alike[label.word, label.prefix, len(label.parts), label.close[:1], block.text[0] == "("]
            run = next((each for each in reversed(runs[-4:]) if step(each[-1][1], label) is LabelStep.NEXT), None)
            if run is None:
                runs.append(run := [])
            run.append((block, label))
    return (run for runs in alike.values() for run in runs if len(run) >= _MIN_WORDED)


def _how_it_competes(
    run: Run, labels: Sequence[LabelCandidate], owners: Mapping[Block, str], rule_sizes: Counter[str]
) -> str | None:
    holders = Counter(owners.get(block) for block, _ in run)
    holder, held = holders.most_common(1)[0]
    is_worded = bool(run[0][1].word)
    if holder is None and held > len(run) / 2:
        laid_down = [len(block.text) for block, _ in run if has_modal(block.text)]
        lay_down = len(run) >= _MIN_BARE and len(laid_down) >= len(run) / 2 and sum(laid_down) > rule_sizes.total() / 50
        return "are numbered too, but are in no rule" if is_worded or lay_down else None
    if is_worded and not any(each.label.word for each in labels):
        return "are numbered too, but were read as text of other rules"
    outnumbers = held == len(run) >= max(_MIN_IN_ONE_RULE, len(labels))
    if holder and outnumbers and rule_sizes[holder] > rule_sizes.total() / 2:
        return f"were read as a list inside {holder}, which holds most of the text"
    return None


def _unlike_a_book(blocks: Sequence[Block], labels: Sequence[LabelCandidate]) -> Iterator[str]:
    if len(labels) < _MIN_TO_JUDGE:
        return
    cure = "describe the rules' labels with --label-pattern, or choose the pages with --pages"
    mid_sentence = sum(_is_mid_sentence(blocks, each) for each in labels)
    first_uses = {each.label.printed: each for each in reversed(labels)}
    strays = sum(
        first_uses[after.label.printed] is not after
        and step(before.label, after.label) not in (LabelStep.NEXT, LabelStep.RESTART)
        for before, after in pairwise(labels)
        if after.label.parts[-1][0] > 1
    )
    repeats = Counter(each.label.printed for each in labels if not each.label.word).most_common(1)
    if mid_sentence > len(labels) / 3:
        yield f"{mid_sentence} of {len(labels)} rules begin in mid-sentence, as at line numbers; {cure}."
    elif strays > len(labels) / 6:
        yield f"{strays} of {len(labels)} labels come again out of order, as in an index; {cure}."
    elif repeats and repeats[0][1] >= max(_MIN_TO_JUDGE, len(labels) / 10):
        yield f"{repeats[0][1]} rules are labelled {repeats[0][0]}, as the paragraphs of longer rules would be; {cure}."


def _is_mid_sentence(blocks: Sequence[Block], candidate: LabelCandidate) -> bool:
    above = blocks[candidate.index - 1].text
    rest = blocks[candidate.index].text[candidate.label.end :].lstrip()
    return rest[:1].islower() and len(above) > 40 and not ends_clause(above) and not above.endswith(",")
