"""Compare each clause with its counterpart in the other text: polarity, modality and actor."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gymc.scorers.statement.clause import EXCEPTIONS, Claims, Proposition
from gymc.scorers.statement.faults import CONTRADICTS, DIFFERS, DOUBTFUL, OPPOSITE, REORDERED, Fault
from gymc.scorers.statement.words import ACTORS

_FORCES: dict[tuple[str | None, str | None], float] = {
    **dict.fromkeys([("must", "may"), ("must", "waived"), ("may", "must"), ("waived", "must")], CONTRADICTS),
    **dict.fromkeys([(None, "waived"), ("waived", None), ("only", "waived"), ("waived", "only")], CONTRADICTS),
    **dict.fromkeys([("must", "should"), ("should", "must"), ("should", "may"), ("may", "should")], DIFFERS),
    **dict.fromkeys([("should", "waived"), ("waived", "should")], DIFFERS),
    **dict.fromkeys([(None, "may"), ("may", None), ("may", "only")], DOUBTFUL),
}
_SAID = {"must": "a duty", "should": "advice", "may": "a permission", "waived": "no duty", "only": "a restriction"}


def clause_faults(wanted: Claims, given: Claims) -> list[Fault]:
    faults = list(_clauses(wanted, given, negative=False))
    if faults and any(clause.restricted for clause in (*wanted.clauses, *given.clauses)):
        other = list(_clauses(wanted, given, negative=True))
        return max(faults, other, key=lambda found: min((fault.left for fault in found), default=1))
    return faults


def _clauses(wanted: Claims, given: Claims, *, negative: bool) -> Iterator[Fault]:
    """With `negative`, "X only if Y" is read as "not X if not Y". A response need fit only one of the two readings."""
    settled = set()
    for clause in wanted.clauses:
        if rivals := _counterparts(clause, given.clauses):
            yield from min([list(_compare(clause, rival, given, negative)) for rival in rivals], key=len)
            if len(rivals) == 1 and rivals[0].terms.keys() == clause.terms.keys():
                settled.add(id(rivals[0]))
    if len(given.clauses) > 1:
        # Each clause of the response answers for itself too, or the reference followed by its opposite would pass.
        for clause in [clause for clause in given.clauses if id(clause) not in settled]:
            if rivals := [rival for rival in _counterparts(clause, wanted.clauses) if _speaks_of(clause, rival)]:
                yield from min((list(_compare(rival, clause, given, negative)) for rival in rivals), key=len)


def _speaks_of(clause: Proposition, rival: Proposition) -> bool:
    return rival.share(clause.terms.keys()) >= 0.5 or (clause.negated and clause.share(rival.terms.keys()) == 1)


def _counterparts(clause: Proposition, others: Sequence[Proposition]) -> list[Proposition]:
    """The clauses among `others` that share the most terms with `clause`."""
    overlaps = [len(clause.terms.keys() & other.terms.keys()) for other in others]
    most = max(overlaps, default=0)
    if most == 0:
        return []
    return [
        other
        for other, overlap in zip(others, overlaps, strict=True)
        if overlap == most and 3 * most >= min(len(clause.terms), len(other.terms))
    ]


def _agree(wanted: Proposition, given: Proposition, turned: bool, negative: bool) -> bool:
    """Whether the polarities agree. `turned` means that one has an antonym of a term of the other."""
    ours, theirs = (clause.negated != (negative and clause.restricted) for clause in (wanted, given))
    agree = (ours != theirs) == turned
    if _is_principal(wanted, negative) == _is_principal(given, negative):
        return agree
    main, side, denied = (wanted, given, theirs) if _is_principal(wanted, negative) else (given, wanted, ours)
    return (
        (agree and not (negative and side.restricted))
        # "In the hangar" is under the negation in "do not smoke in the hangar", and not in "when in the hangar".
        or (main.kind == "main" and denied == turned)
        # "Must stay above 3" is "must not go on if below 3".
        or (side.kind == "if" and turned and side.host is not None and side.host.negated and not main.negated)
        # "Unless sealed" is "a sealed one is exempt".
        or (denied and main.force == "waived")
    )


def _is_principal(clause: Proposition, negative: bool) -> bool:
    return clause.kind == "main" or (clause.kind == "requirement" and not negative)


def _compare(wanted: Proposition, given: Proposition, response: Claims, negative: bool) -> Iterator[Fault]:
    turned = any(sign is not None and given.terms.get(key) not in (None, sign) for key, sign in wanted.terms.items())
    if not _agree(wanted, given, turned, negative):
        # "Must not enter" and "must stay out": another verb may be an opposite that no table has.
        unknown = wanted.head not in ("", *given.terms) and given.head not in ("", *wanted.terms) and not turned
        yield Fault("polarity", DOUBTFUL, "It may say the opposite of the reference.") if unknown else OPPOSITE
    elif not negative and wanted.kind == "requirement" and given.kind in ("if", "even") and given.host:
        left = DOUBTFUL if (given.kind, given.host.force) == ("if", "may") else DIFFERS
        yield Fault("conditions", left, "It does not make the reference's condition a necessary one.")
    elif wanted.kind == "requirement" and (
        given.kind == "before" or (given.kind == "until" and _same_act(wanted, given))
    ):
        yield REORDERED
    elif "even" in (wanted.kind, given.kind) and {wanted.kind, given.kind} & {"if", *EXCEPTIONS}:
        yield Fault("conditions", DIFFERS, "It changes whether a condition matters.")
    elif _is_principal(wanted, negative) and _is_principal(given, negative):
        if not turned:
            yield from _force(wanted, given, response)
        yield from _actors(wanted, given)


def _same_act(wanted: Proposition, given: Proposition) -> bool:
    """Whether two conditions qualify the same verb: "must not go until" and "must go until" do."""
    if wanted.host is None or given.host is None or wanted.host.head not in given.host.terms:
        return False
    return given.host.terms[wanted.host.head] == wanted.host.terms[wanted.host.head]


def _force(wanted: Proposition, given: Proposition, response: Claims) -> Iterator[Fault]:
    left = _FORCES.get((wanted.force, given.force))
    if (wanted.force, given.force) == ("only", "may") and not any(c.host is given for c in response.clauses):
        left = DIFFERS
    bounded = any(key[0] == "#" and sign for key, sign in wanted.terms.items())
    if bounded and "may" in (wanted.force, given.force) and "waived" not in (wanted.force, given.force):
        # "May carry at most 4" and "must carry at most 4" set the same limit, unlike "may pay within 4 days".
        left = left and (left if {wanted.modal, given.modal} & {"must", "need"} else None)
    if left:
        ours, theirs = (_SAID.get(clause.force or "", "a plain statement") for clause in (wanted, given))
        yield Fault("modality", left, f"It gives {theirs} where the reference gives {ours}.")


def _actors(wanted: Proposition, given: Proposition) -> Iterator[Fault]:
    ours, theirs = wanted.agents - given.agents, given.agents - wanted.agents
    if not ours or not theirs:
        return
    if wanted.copular and not wanted.modal and not given.finite and ours <= given.terms.keys():
        return  # "The runner is out" does not say who calls the runner out.
    exchanged = (
        wanted.copular == given.copular and not theirs.isdisjoint(wanted.terms) and not ours.isdisjoint(given.terms)
    )
    if exchanged and wanted.terms.keys() == given.terms.keys():
        yield Fault("actors", DIFFERS, "It has someone else act.")
    elif ours & ACTORS and theirs & ACTORS:
        sure = not theirs.isdisjoint(wanted.terms) or wanted.share(given.terms.keys() | ours) > 0.8
        yield Fault("actors", DIFFERS if sure else DOUBTFUL, "It has someone else act.")
