"""A statement's faults, and the share of the reward that each severity leaves."""

from typing import NamedTuple

CONTRADICTS = 0.05
DIFFERS = 0.1
REPLACED = 0.25
DOUBTFUL = 0.5


class Fault(NamedTuple):
    part: str
    left: float
    why: str


OPPOSITE = Fault("polarity", CONTRADICTS, "It says the opposite of the reference.")
REORDERED = Fault("order", DIFFERS, "It puts the steps in another order.")
