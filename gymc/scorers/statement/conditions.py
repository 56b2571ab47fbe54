"""Conditions, exceptions and duties that a response drops or adds."""

from __future__ import annotations

from collections.abc import Iterator, Set

from gymc.scorers.statement.clause import EXCEPTIONS, Claims, Proposition, TermGroup
from gymc.scorers.statement.faults import DIFFERS, DOUBTFUL, Fault


def condition_faults(wanted: Claims, given: Claims, known: Set[str]) -> Iterator[Fault]:
    """`known` holds the terms of the task's scenario, which a response need not repeat."""
    wanted_keys, given_keys = set(wanted.keys), {*given.keys, *known}
    ours, theirs = ([c for c in claims.clauses if c.kind not in ("main", "which")] for claims in (wanted, given))
    for clause in ours:
        own = clause.terms.keys() - {key for other in wanted.clauses if other is not clause for key in other.terms}
        if len(theirs) < len(ours) and 3 * len(own & given_keys) <= len(own) and not _is_folded(clause, given):
            if clause.kind in (*EXCEPTIONS, "provided"):
                yield Fault("conditions", DIFFERS, "It drops an exception.")
            elif clause.kind != "even":
                yield Fault("conditions", DOUBTFUL, "It drops a condition.")
    duties = [clause for clause in wanted.clauses if clause.kind == "main" and clause.modal]
    if len(given.keys) < len(wanted.keys) and any(clause.share(given_keys) < 0.34 for clause in duties):
        yield Fault("conditions", DOUBTFUL, "It drops one of the reference's duties.")
    elif given_keys - known < wanted_keys and any(_is_dropped(step, given_keys) for step in wanted.phrases):
        yield Fault("conditions", DOUBTFUL, "It drops one of the reference's steps.")
    if len(theirs) > len(ours):
        added = {c.kind for c in theirs if not c.share(wanted_keys) and (c.kind == "unless" or c.share(known) < 1)}
        if not added.isdisjoint(EXCEPTIONS):
            yield Fault("conditions", DIFFERS, "It adds an exception.")
        elif "if" in added:
            yield Fault("conditions", DOUBTFUL, "It adds a condition.")
    if "or" in given.roles and "or" not in wanted.roles and wanted_keys <= given_keys:
        offered = {key for key, link in given.links.items() if link == "or"} - wanted_keys - known
        if any(c.kind == "main" and not c.negated and not offered.isdisjoint(c.terms) for c in given.clauses):
            yield Fault("conditions", DOUBTFUL, "It offers an alternative that the reference does not.")
    for key, link in wanted.links.items():
        pair = {link, given.links.get(key)}
        if pair in ({"all", "some"}, {"into", "out of"}) or (
            pair == {"and", "or"} and _alike_around(key, wanted, given)
        ):
            left = DIFFERS if wanted.keys == given.keys else DOUBTFUL
            yield Fault("conditions", left, f'It has "{given.links[key]}" where the reference has "{link}".')


def _is_dropped(step: TermGroup, keys: Set[str]) -> bool:
    return step.clause.kind == "main" and not step.clause.negated and len(step.terms) > 1 and not step.terms & keys


def _is_folded(condition: Proposition, given: Claims) -> bool:
    """Whether the response has the condition as an antonym: "unlicensed pilots" for "unless licensed"."""
    words = [(key, sign) for key, sign in condition.terms.items() if key[0] != "#"]
    return any(clause.terms.get(key) not in (None, sign) for key, sign in words for clause in given.clauses)


def _alike_around(key: str, wanted: Claims, given: Claims) -> bool:
    """Whether no clause with the term is negated, as "no dogs or cats" is "dogs and cats are banned"."""
    return not any(key in c.terms and (c.negated or c.force == "only") for c in (*wanted.clauses, *given.clauses))
