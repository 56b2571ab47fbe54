"""Read a statement as clauses, each with its terms, its negation and its force.

Ways of saying one thing get one form. "No person may fly unless licensed", "you may fly only if licensed" and "do not
fly without a licence" all become a restricted act (fly) and a requirement (licence).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gymc.scorers.statement.clause import Claims, Proposition, TermGroup
from gymc.scorers.statement.words import ACTORS, Token

MODALS = frozenset(("must", "need", "should", "may", "discourage", "forbid", "waive"))
OPENERS = frozenset(("if", "provided", "unless", "without", "even", "until", "before", "after", "which"))
_FINITE = MODALS | {"be", "do", "not"}
_JOINS = frozenset((",", "and", "or", "nor", "but", "then"))
_BREAKS = _JOINS | OPENERS | {"."}
_TIMES = {"before": 0.5, "after": -0.5, "until": -0.5}


def claims_of(tokens: Sequence[Token], numbers: Iterator[str]) -> Claims:
    """`numbers` gives the key of each number in turn."""
    claims, start = Claims(), 0
    for end in [*(place for place, token in enumerate(tokens) if token.role == "."), len(tokens)]:
        if end > start:
            _Sentence(claims, numbers).read(tokens[start:end])
        start = end + 1
    claims.clauses = [clause for clause in claims.clauses if clause.terms]
    claims.phrases = [phrase for phrase in claims.phrases if phrase.terms]
    return claims


class _Sentence:
    def __init__(self, claims: Claims, numbers: Iterator[str]) -> None:
        self.claims, self.numbers = claims, numbers
        self.first_clause, self.first_phrase = len(claims.clauses), len(claims.phrases)
        self.time = float(self.first_phrase * 2)
        self.main = self._open("main")
        self.untrue = False

    def read(self, tokens: Sequence[Token]) -> None:
        roles = [token.role for token in tokens]
        self.claims.roles += roles
        bound: bool | None = None
        link = last = number = ""
        for place, (role, key, opposite, participle) in enumerate(tokens):
            clause = self.clause
            if role in ("term", "number"):
                if role == "number":
                    key = number = next(self.numbers)
                    if clause.terms.get(key) is None:
                        clause.terms[key], bound = bound, None
                else:
                    clause.terms[key] = opposite if clause.terms.get(key, opposite) == opposite else None
                    clause.head = clause.head or (key if clause.finite else "")
                    clause.passive |= participle and last == "be"
                if last == "by" and clause.passive:
                    clause.agents.add(key)
                    role = "by"
                if link:
                    self.claims.links[key], link = link, ""
                self.phrase.terms.add(key)
                self.claims.keys.append(key)
                self.claims.signs.append(opposite)
            elif role in ("the", "filler"):
                continue
            elif role in ("at least", "at most"):
                bound = role == "at most"
                if last == "number" and _BREAKS.issuperset(roles[place + 1 : place + 2]):  # "20 knots at most"
                    clause.terms[number], bound = bound, None
            elif role in ("or more", "or less"):
                if number in clause.terms:
                    clause.terms[number] = role == "or less"
            else:
                link = role if role in ("and", "or", "all", "some", "into", "out of") else link
                self._shape(role, last, roles, place)
            last = last if role == "not" and last == "be" else role
        self._settle()

    def _shape(self, role: str, last: str, roles: list[str], place: int) -> None:
        clause = self.clause
        if role == "should" and place == 0:
            self._open("if", self.main)
        elif role == "not":
            if (
                clause is self.main
                and clause.terms
                and not clause.finite
                and last == "term"
                and roles[0] not in ("of", "for")
                and MODALS & {*roles[place + 2 :]}
            ):
                clause = self._open("which", self.main)
            # The "No," that opens a reply denies nothing after it.
            if place or roles[1:2] != [","]:
                clause.negations += 1
                clause.negated_early |= clause.modal is None
        elif role in _FINITE:
            self._predicate(role)
        elif role in OPENERS:
            # "Except while" opens one clause, and "is required that" none.
            if last not in OPENERS and not (role == "which" and last in MODALS):
                self._open(role, self.main)
        elif role == "but" and clause.negations and not clause.terms:
            self._open("unless", self.main)
        elif role in _JOINS:
            self._join(role, roles, place)
        elif role == "for" and last in MODALS:
            clause.subject = set()  # "Smoking is forbidden for guests": the subject is the act.
        elif role == "only":
            self.main.only = True
        elif role == "untrue":
            self.untrue = True
        elif role == "first":
            self.claims.sequenced = True

    def _predicate(self, role: str) -> None:
        clause, main = self.clause, self.main
        # "If it rains | you must stop", "a person who is unfit | is not to fly".
        by_modal = role in MODALS and (clause.finite or not main.terms or clause.kind != "if")
        by_verb = clause.kind == "which" and clause.finite and role != "not"
        if clause is not main and clause.terms and not main.finite and (by_modal or by_verb):
            clause = self._resume()
        if not clause.finite:
            clause.finite, clause.subject = True, {key for key in clause.terms if key[0] != "#"} - clause.fronted
        clause.copular |= role == "be"
        if role == "forbid" and clause.modal:
            clause.negations += 1
        elif role in MODALS and (
            clause.modal is None or (clause.modal == "may" and role != "may" and not clause.negations)
        ):
            clause.modal = role

    def _join(self, role: str, roles: list[str], place: int) -> None:
        clause, main = self.clause, self.main
        self.claims.sequenced |= role == "then" and bool(main.terms or self.first_phrase)
        if role == "," and not main.finite and roles[0] not in ("the", "term", "not"):
            main.fronted = main.fronted or set(main.terms)
        ahead = roles[place + 1 : place + 12]
        ahead = ahead[: next((at for at, later in enumerate(ahead) if later in _BREAKS), len(ahead))]
        own_modal = not MODALS.isdisjoint(ahead)
        if clause is not main and role in (",", "then") and (not main.finite or role == "then" or not ahead):
            self._resume()
            if not main.finite:
                return
        whole = main.finite or (main.terms and "not" in ahead[:2]) or main.negations
        if role == "or" and not main.finite and ahead[:1] == ["term"]:
            whole = False  # "No food or drink is allowed" has one subject.
        # A negation reaches over "or", and stops at "then", at ", and", and at "and" before a verb with its object.
        anew = role == "and" and (roles[place - 1] == "," or ahead[:2] == ["term", "the"])
        stops = main.negations and (role == "then" or anew)
        parts = role == "but" or stops or not _FINITE.isdisjoint(ahead)
        if main.terms and whole and parts and (self.clause is main or own_modal or role == "but"):
            self.time += 1
            self.main = self._open("main")
            self.main.negations = int(role == "nor")
            if not own_modal and ahead[:1] in (["not"], ["be"]):
                self.main.modal = main.modal
                if role == "or" and ahead[0] == "be":
                    self.main.negations, self.main.negated_early = main.negations, main.negated_early
        elif self.clause is main:
            self.time += 1
            self._step()

    def _open(self, kind: str, host: Proposition | None = None) -> Proposition:
        self.clause = Proposition(kind, host)
        self.claims.clauses.append(self.clause)
        self._step()
        return self.clause

    def _resume(self) -> Proposition:
        self.clause = self.main
        self._step()
        return self.main

    def _step(self) -> None:
        self.phrase = TermGroup(self.clause, self.time)
        self.claims.phrases.append(self.phrase)

    def _settle(self) -> None:
        clauses = self.claims.clauses[self.first_clause :]
        for clause in clauses:
            _settle_force(clause)
        clauses[0].negated ^= self.untrue
        forbidding = {id(clause) for clause in clauses if clause.negated and clause.force != "waived"}
        for phrase in self.claims.phrases[self.first_phrase :]:
            clause = phrase.clause
            waits = clause.kind == "before" and id(clause.host) in forbidding
            if clause.kind == "before" and not waits and phrase.time == 2 * self.first_phrase and clause is clauses[1]:
                leads = not self.claims.phrases[self.first_phrase].terms
                phrase.time = self.time if leads else phrase.time
            phrase.time += -0.5 if waits else _TIMES.get(clause.kind, 0)
        for clause in clauses:
            if clause.host and clause.terms:
                _settle_condition(clause, clause.host, id(clause.host) in forbidding)


def _settle_force(clause: Proposition) -> None:
    modal, odd = clause.modal, clause.negations % 2 == 1
    if not clause.passive and not (modal in ("need", "may", "forbid", "waive") and clause.subject == set(clause.terms)):
        clause.agents = clause.subject
    unmarked = clause.kind == "main" and not clause.finite and len(clause.terms) > 2
    if unmarked and (first := next(iter(clause.terms))) in ACTORS:
        clause.agents = {first}  # "The tenant pays the rent" has no auxiliary to end its subject.
    if modal == "need" and odd and clause.negated_early:
        clause.force = "waived"
    elif modal == "waive":
        clause.force = "must" if odd else "waived"
    elif modal == "discourage":
        clause.force, clause.negated = "should", not odd
    elif modal in ("may", "forbid"):
        clause.negated = odd != (modal == "forbid")
        clause.force = "must" if clause.negated else "may"
    else:
        clause.force, clause.negated = "must" if modal == "need" else modal, odd
    if clause.only and clause.kind == "main" and not clause.negated and clause.force != "waived":
        clause.force = "only"


def _settle_condition(clause: Proposition, host: Proposition, forbidden: bool) -> None:
    failing = forbidden and clause.kind in ("if", "which") and clause.negated
    excepted = forbidden and clause.kind in ("unless", "without", "until", "before")
    if failing or excepted or (host.only and host.force == "only" and clause.kind in ("if", "provided", "after")):
        clause.kind, clause.force, clause.negated = "requirement", "must", clause.negated and not failing
        host.negated, host.force = False, "only"
        clause.restricted = host.restricted = True
    elif clause.kind in ("unless", "without"):
        clause.negated = not clause.negated
