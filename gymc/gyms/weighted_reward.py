"""The reward that the setting `scorer` describes: which scorers, with what weights, for which families."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from gymc.errors import InputError
from gymc.scorers.reading import Scorable
from gymc.scorers.registry import SCORERS, of_text, scorer_name, scorer_of
from gymc.scorers.scorer import Scorer
from gymc.scorers.user_scorers import DEFAULT, REGISTERED, checked, combined
from gymc.store.user_code import find_code, load_code
from gymc.types.score import Score

ENTRY_POINTS = "gymc.scorers"

_FOR_FAMILY = re.compile(r"(.+)@([\w-]+)")


class _Term(NamedTuple):
    name: str
    weight: float
    label: str
    """With its version, for the ledger."""
    scorer: Scorer


def split_family(entry: str) -> tuple[str, str | None]:
    """`NAME@FAMILY` or `NAME`."""
    found = _FOR_FAMILY.fullmatch(entry)
    return (found[1], found[2]) if found else (entry, None)


def pinned(weights: Mapping[str, float]) -> dict[str, float]:
    """Runs the code that the user has just named, and puts a pin for each path. Never for a stored gym's setting."""
    pins: dict[str, float] = {}
    for entry, weight in weights.items():
        name, family = split_family(entry)
        pin = (load_code(name).pin if ":" in name else name) + (f"@{family}" if family else "")
        pins[pin] = pins.get(pin, 0) + weight
    return pins


class Reward:
    """A family is scored by the entries that name it, or else by those that name none, or else by its own scorer."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights: dict[str | None, dict[str, float]] = {}
        for entry, weight in weights.items():
            name, family = split_family(entry)
            self._weights.setdefault(family, {})[name] = weight
        if not all(any(own.values()) for own in self._weights.values()):
            raise InputError("--scorer: the weights are all 0. Give at least one scorer a weight above 0.")
        self._found = {name: _find(name) for own in self._weights.values() for name in own if name != DEFAULT}
        self._terms: dict[str, list[_Term]] = {}

    def require_families(self, families: Collection[str]) -> None:
        for family in self._weights.keys() - {None, *families}:
            raise InputError(
                f"--scorer: the gym has no family {family} to score. It has {', '.join(families) or 'none'}."
            )

    def name(self, family: str) -> str:
        terms = self._of(family)
        return terms[0].label if len(terms) == 1 else " + ".join(f"{term.weight:g} {term.label}" for term in terms)

    def score(self, task: Scorable, response: str) -> Score:
        return combined({t.name: (t.weight, t.scorer.function(task, response)) for t in self._of(task.family)})

    def of_reference(self) -> Callable[[Any, str | Sequence[str]], Score]:
        """Scores a row's `(reference, response)` with no task. It raises ValueError for a bad row."""
        self.require_families(())
        usable = {name: scorer.of_reference for name, (_, scorer) in self._found.items() if scorer.of_reference}
        for name in self._weights[None].keys() - usable.keys():
            offered = ", ".join(name for name, scorer in SCORERS.items() if scorer.of_reference)
            raise InputError(f"--scorer {name}: needs the tasks of a gym. Give --gym, or choose from {offered}.")
        weights = {name: weight for name, weight in self._weights[None].items() if weight}
        return lambda *row: combined({_short(name): (weight, usable[name](*row)) for name, weight in weights.items()})

    def _of(self, family: str) -> list[_Term]:
        if family not in self._terms:
            weights = self._weights.get(family) or self._weights.get(None) or {DEFAULT: 1}
            self._terms[family] = [
                _Term(_short(name), weight, *(self._found.get(name) or (scorer_name(family), scorer_of(family))))
                for name, weight in weights.items()
                if weight
            ]
        return self._terms[family]


def _short(name: str) -> str:
    return name.partition("#")[0]


def _find(name: str) -> tuple[str, Scorer]:
    if built_in := SCORERS.get(name):
        # Checked, since it may be given the tasks of a family that it was not made for.
        guarded = Scorer(checked(built_in.function, name), built_in.version, built_in.of_reference)
        return f"{name}/{built_in.version}", guarded
    if name in REGISTERED:
        return f"{name}/{REGISTERED[name].version}", REGISTERED[name]
    if ":" in name:
        cure = f"If you trust your copy of it, name it once: `gymc audit GYM --scorer {_short(name)}`."
        label, function = name, find_code(name, cure)
    else:
        label, function = _installed(name)
    if not callable(function):
        raise InputError(f"{_short(name)}: not a function. A scorer is `def NAME(task, response) -> float`.")
    return label, of_text(checked(function, _short(name)), 1)


def _installed(name: str) -> tuple[str, Any]:
    """A package that the user installed, and that offers a scorer, is code that the user chose."""
    from importlib.metadata import entry_points

    for point in entry_points(group=ENTRY_POINTS, name=name):
        try:
            return f"{name}/{point.dist.version if point.dist else 1}", point.load()
        except Exception as error:
            raise InputError(f"{name}: failed to load, with {error!r}. Install its package again.") from error
    raise InputError(
        f"--scorer {name}: no such scorer. Choose from {', '.join([DEFAULT, *SCORERS, *REGISTERED])}, give your own as"
        " FILE.py:FUNCTION, or register it with gymc.register_scorer."
    )
