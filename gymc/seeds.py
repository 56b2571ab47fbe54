"""Randomness that depends on what it is for, never on the order in which it is asked for."""

from __future__ import annotations

import hashlib
import json
import random


def digest(*key: object) -> str:
    """SHA-256 of JSON-able values, in hex."""
    return hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()


def seed_for(*key: object) -> int:
    """A 60-bit seed. Neighbouring keys give unrelated seeds."""
    return int(digest(*key)[:15], 16)


def random_for(*key: object) -> random.Random:
    return random.Random(seed_for(*key))
