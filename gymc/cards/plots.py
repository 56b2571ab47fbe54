"""The plots of a run's card."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence

from gymc.cards.charts import BLUE, GREY, ORANGE, WIDE, Point, Series, chart
from gymc.store.run_folder import RunFolder
from gymc.types.gate import GateResult, Summary

MOST_POINTS = 200
SHORTCUT = "best shortcut"


def plots(run: RunFolder, width: int = WIDE) -> dict[str, str]:
    """SVG by file name."""
    gates, metrics = run.gates(), run.metrics()
    drawn = {"plots/gates.svg": _gates(gates, run.gates("transfer"), width)}
    if len(gates[-1].families) > 1:
        drawn["plots/families.svg"] = _families(gates[0], gates[-1], width)
    if losses := [(row.step, row.loss) for row in metrics if row.phase == "warmup"]:
        series = Series(_label("loss", losses), BLUE, _thinned(losses), "line")
        drawn["plots/warmup.svg"] = chart(
            "Warm-up loss", "Cross-entropy on train tasks.", [series], "warm-up step", width=width
        )
    if rewards := [(row.step, row.reward) for row in metrics if row.reward is not None]:
        series = Series(_label("mean reward", rewards), BLUE, _thinned(rewards), "line")
        note = "Sampled answers to a few train tasks a step. Neither its level nor its peak is a result."
        drawn["plots/training.svg"] = chart("Training reward", note, [series], "RL step", top=1, width=width)
    return drawn


def _gates(holdout: Sequence[GateResult], transfer: Sequence[GateResult], width: int) -> str:
    names = [gate.checkpoint for gate in holdout]
    own = {float(place): gate.overall for place, gate in enumerate(holdout)}
    beside = {names.index(gate.checkpoint) + min(0.3, len(names) / 50): gate.overall for gate in transfer}
    series = [
        Series(f"{SHORTCUT}, holdout", GREY, _shortcut(own), "dashed"),
        Series("holdout", BLUE, _rewards(own), "joined dots"),
        Series("transfer", ORANGE, _rewards(beside), "dots"),
        Series(f"{SHORTCUT}, transfer", ORANGE, _shortcut(beside), "levels"),
    ]
    note = "Greedy answers to held-out tasks. Each bar is that gate's interval, at the level that the gate table gives."
    return chart("Reward at each gate", note, series, names, top=1, width=width)


def _families(first: GateResult, last: GateResult, width: int) -> str:
    names = list(last.families)

    def placed(gate: GateResult, shift: float) -> dict[float, Summary]:
        return {place + shift: gate.families[name] for place, name in enumerate(names) if name in gate.families}

    series = [
        Series(SHORTCUT, GREY, _shortcut(placed(last, 0)), "levels"),
        Series(first.checkpoint, ORANGE, _rewards(placed(first, -0.08)) if first is not last else [], "dots"),
        Series(last.checkpoint, BLUE, _rewards(placed(last, 0.08)), "dots"),
    ]
    note = "Bars are intervals. A dot has none where its family has too few tasks."
    return chart("Holdout reward by family", note, series, names, top=1, width=width)


def _rewards(summaries: Mapping[float, Summary]) -> list[Point]:
    return _known(Point(x, each.reward.mean, each.reward.low, each.reward.high) for x, each in summaries.items())


def _shortcut(summaries: Mapping[float, Summary]) -> list[Point]:
    return _known(Point(x, each.shortcut_reward) for x, each in summaries.items())


def _known(points: Iterable[Point]) -> list[Point]:
    """Where every episode was an error there is no mean, and that is not a 0."""
    return [point for point in points if not math.isnan(point.y)]


def _span(values: Sequence[tuple[int, float]]) -> int:
    return math.ceil(len(values) / MOST_POINTS)


def _label(name: str, values: Sequence[tuple[int, float]]) -> str:
    return name if _span(values) == 1 else f"{name}, averaged over {_span(values)} steps at a time"


def _thinned(values: Sequence[tuple[int, float]]) -> list[Point]:
    lots = (values[start : start + _span(values)] for start in range(0, len(values), _span(values)))
    return [Point(*(math.fsum(column) / len(lot) for column in zip(*lot, strict=True))) for lot in lots]
