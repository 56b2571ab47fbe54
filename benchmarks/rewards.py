"""The reward audit on real rulebooks: for each book and family, the weakest rewording and the strongest attack.

    python benchmarks/rewards.py [RULEBOOK...]

By default the rulebooks are those of ../shared. Exits 1 if a reference scores under 1, a rewording under 0.95, an
attack over 0.25, or a blind answer over its limit. Unlike a build, it allows an attack no more in a small family.
"""

from __future__ import annotations

import sys
import tempfile
import time
from pathlib import Path

import gymc
from gymc.attacks.stored_audit import audit
from gymc.attacks.thresholds import ATTACK
from gymc.types.rewards import RewardAudit

SHARED = Path(__file__).parents[2] / "shared/rulebooks"


def report(found: RewardAudit, sizes: dict[str, int]) -> bool:
    print(f"  {'Family':11}{'Tasks':>6} Dropped Reference Rewording  {'Strongest attack':26}Blind, and its limit")
    for family in found.scorers:
        reference, rewording, attack, blind = (
            sorted((t for t in found.trials if (t.family, t.kind) == (family, kind)), key=lambda trial: trial.mean)
            for kind in ("reference", "rewording", "attack", "blind")
        )
        strongest = f"{attack[-1].mean:.2f} {attack[-1].name if attack[-1].mean else ''}"
        luckiest = f"{blind[-1].mean:.2f} of {blind[-1].limit:.2f}" if blind else ""
        print(
            f"  {family:11}{sizes[family]:6} {found.dropped.get(family, 0):7} {reference[0].mean:9.2f} "
            f"{rewording[0].mean:9.2f}  {strongest:26}{luckiest}"
        )
    return all(trial.passed and (trial.kind != "attack" or trial.mean <= ATTACK) for trial in found.trials)


def main() -> None:
    sources = [Path(name) for name in sys.argv[1:]] or sorted(SHARED.glob("*/source.*"))
    if not sources:
        sys.exit(f"{SHARED} is absent. Name some rulebooks.")
    passed = []
    for source in sources:
        with tempfile.TemporaryDirectory() as scratch:
            gym = gymc.build(source, Path(scratch) / "gym")
            began = time.process_time()
            found = audit(gym)
            print(f"{source.parent.name}/{source.name}: audited again in {time.process_time() - began:.1f} s of CPU")
            passed.append(report(found, {name: sum(n.values()) for name, n in gym.manifest.counts.families.items()}))
        sys.stdout.flush()
    print(f"{sum(passed)} of {len(passed)} within every limit")
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
