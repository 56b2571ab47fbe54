"""The Parquet files that verl reads."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from gymc.exports.task_rows import Row, Rows
from gymc.gyms.countdown import FAMILY as COUNTDOWN

NAMES = {"train": "train", "holdout": "test", "transfer": "transfer"}


def write_tables(rows: Rows, out: Path) -> None:
    import pyarrow  # type: ignore[import-untyped,unused-ignore]
    import pyarrow.parquet  # type: ignore[import-untyped,unused-ignore]

    every = [row for own in rows.values() for row in own]
    record = _puzzle if all(row["family"] == COUNTDOWN for row in every) else _task
    # So that a file with no rows has its columns too.
    schema = pyarrow.Table.from_pylist([record(every[0], 0, "train")]).schema
    for split, own in rows.items():
        if own or split != "transfer":
            records = [record(row, index, NAMES[split]) for index, row in enumerate(own)]
            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records, schema), out / f"{NAMES[split]}.parquet")


def _puzzle(row: Row, index: int, split: str) -> dict[str, Any]:
    """TinyZero's columns, and no others."""
    target, nums = row["answer"]["target"], row["answer"]["nums"]
    return {
        "target": target,
        "nums": nums,
        "data_source": COUNTDOWN,
        "prompt": row["prompt"],
        "ability": "math",
        "reward_model": {"ground_truth": {"numbers": nums, "target": target}, "style": "rule"},
        "extra_info": {"index": index, "split": split},
    }


def _task(row: Row, index: int, split: str) -> dict[str, Any]:
    return {
        "data_source": f"gymc/{row['family']}",  # verl reports its validation by this column.
        "prompt": row["prompt"],
        "ability": row["family"],
        "reward_model": {"ground_truth": row["reference_response"], "style": "rule"},
        "extra_info": {"index": index, "split": split, "task_id": row["task_id"]},
    }
