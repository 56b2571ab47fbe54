"""Steps in another order, and terms that are replaced or change places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from gymc.scorers.statement.clause import Claims, TermGroup
from gymc.scorers.statement.faults import DIFFERS, DOUBTFUL, OPPOSITE, REORDERED, REPLACED, Fault
from gymc.scorers.statement.grammar import OPPOSED
from gymc.scorers.statement.words import ACTORS, SETS, akin


def order_faults(wanted: Claims, given: Claims) -> Iterator[Fault]:
    if len(wanted.phrases) < 2 or len(given.phrases) < 2:
        return
    matched = [(phrase, twin) for phrase in wanted.phrases if (twin := _same_step(phrase, given.phrases))]
    for (one, one_twin), (other, other_twin) in combinations(matched, 2):
        if (one.time - other.time) * (one_twin.time - other_twin.time) >= 0:
            continue
        meant, claimed = _is_meant(wanted, one, other), _is_meant(given, one_twin, other_twin)
        close = min(_likeness(one, one_twin), _likeness(other, other_twin)) >= 0.5
        # Steps that are only listed are taken to be in order, where they are plainly the same steps.
        if meant and (claimed or (_are_listed(one_twin, other_twin) and (close or _are_listed(one, other)))):
            yield REORDERED
        elif claimed and given.sequenced and _are_listed(one, other):
            yield REORDERED._replace(left=DOUBTFUL)


def _likeness(one: TermGroup, other: TermGroup) -> float:
    return len(one.terms & other.terms) / len(one.terms | other.terms)


def _are_listed(one: TermGroup, other: TermGroup) -> bool:
    return one.clause.kind == other.clause.kind == "main"


def _same_step(phrase: TermGroup, others: Sequence[TermGroup]) -> TermGroup | None:
    likeness = [_likeness(phrase, other) for other in others]
    best = max(likeness)
    return others[likeness.index(best)] if best >= 0.2 and likeness.count(best) == 1 else None


def _is_meant(claims: Claims, one: TermGroup, other: TermGroup) -> bool:
    if one.time % 1 or other.time % 1:
        return claims.sequenced or (one.clause.host or one.clause) is (other.clause.host or other.clause)
    return claims.sequenced and _are_listed(one, other)


def exchange_faults(wanted: Claims, given: Claims) -> Iterator[Fault]:
    """A term put for another, or two that change places, in a text that is otherwise the same."""
    missing, novel = {*wanted.keys} - {*given.keys}, {*given.keys} - {*wanted.keys}
    if novel:
        if any(missing & members and novel & members for members in SETS):
            yield Fault("terms", DIFFERS, "It names another one of a kind than the reference.")
        else:
            yield from _replacement(wanted, given)
    elif wanted.keys == given.keys:
        if wanted.signs != given.signs and [c.negated for c in wanted.clauses] == [c.negated for c in given.clauses]:
            yield OPPOSITE
    elif len(wanted.keys) == len(given.keys) and not missing:
        moved = [
            (at, ours) for at, (ours, theirs) in enumerate(zip(wanted.keys, given.keys, strict=True)) if ours != theirs
        ]
        if len(moved) == 2:
            (first, one), (second, other) = moved
            numbers = one[0] == other[0] == "#"
            if numbers:
                yield Fault("quantities", DIFFERS, "It exchanges two numbers.")
            elif second - first > 1 and not _are_items(one, other, wanted):
                yield from _exchange(one, other, wanted, given)


def _are_items(one: str, other: str, claims: Claims) -> bool:
    """Whether two terms are items of one list, where order means nothing."""
    return any(
        one in phrase.clause.terms and (phrase.terms == {other} or claims.links.get(other) in ("and", "or"))
        for phrase in claims.phrases
        if other in phrase.terms
    )


def _exchange(one: str, other: str, wanted: Claims, given: Claims) -> Iterator[Fault]:
    """The fault of two swapped terms, unless a passive or an "of" phrase explains the swap."""
    if [c.passive for c in wanted.clauses] != [c.passive for c in given.clauses]:
        return
    if {one, other} <= ACTORS:
        yield Fault("actors", DIFFERS, "It exchanges two actors.")
    elif wanted.roles == given.roles:
        yield Fault("actors", REPLACED, "It exchanges two terms.")
    elif wanted.roles.count("of") == given.roles.count("of"):
        yield Fault("actors", DOUBTFUL, "It exchanges two terms.")


def opposed_runs(words: Sequence[str]) -> list[tuple[str, str, str]]:
    """The word trigrams with the middle word replaced by its antonym. The text's ends count as empty words."""
    runs = _threes(words)
    turned = [(left, other, right) for left, word, right in runs for other in OPPOSED.get(word, ())]
    return sorted(set(turned) - runs)


def _threes(words: Sequence[str]) -> set[tuple[str, str, str]]:
    return set(zip(["", *words], words, [*words[1:], ""], strict=False))


def opposed_word_faults(
    opposed: Sequence[tuple[str, str, str]], words: Sequence[str], wanted: Claims, given: Claims
) -> Iterator[Fault]:
    """Small words such as "to" and "from" are no terms, and are opposites only between the same neighbours."""
    if (
        any(run[1] in words for run in opposed)
        and not _threes(words).isdisjoint(opposed)
        and wanted.roles.count("not") == given.roles.count("not")
        and (_opposites(wanted) ^ _opposites(given)).isdisjoint({*wanted.keys} & {*given.keys})
    ):
        yield OPPOSITE


def _opposites(claims: Claims) -> set[str]:
    """The terms that are antonyms of their keys. One cancels an opposite small word: "import from", "export to"."""
    return {key for key, sign in zip(claims.keys, claims.signs, strict=True) if sign}


def _replacement(wanted: Claims, given: Claims) -> Iterator[Fault]:
    """The fault of one replaced term in an otherwise exact copy, where it is seldom an unknown synonym."""
    ours, theirs = list(wanted.keys), list(given.keys)
    for end in (0, -1):
        while ours and theirs and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    if (
        0 < len(ours) <= 2
        and 0 < len(theirs) <= 2
        and not any(key[0] == "#" for key in ours)
        and not akin(ours, theirs)
    ):
        copy = [clause.modal for clause in wanted.clauses] == [clause.modal for clause in given.clauses]
        if not ACTORS.isdisjoint(ours) and not ACTORS.isdisjoint(theirs):
            yield Fault("actors", DIFFERS, "It names someone else than the reference.")
        elif copy:
            yield Fault("terms", REPLACED, "It replaces one of the reference's terms.")
