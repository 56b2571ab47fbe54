"""A gym's tasks as an export holds them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from gymc.gyms.protocol import Gym
from gymc.store.gym_folder import GymFolder
from gymc.toolcalls import in_text_form
from gymc.types.task import SPLITS, Split, Task

Row = Mapping[str, Any]
Rows = Mapping[Split, Sequence[Row]]

_KEPT = {"task_id", "family", "scenario", "reference_response", "applicable_rules", "answer", "choices"}


def rows_of(folder: GymFolder, gym: Gym) -> Rows:
    """`prompt` is all that the model is first shown, with the gym's worked examples and its list of tools."""
    tools = gym.tools()

    def row(task: Task) -> Row:
        opening = [message.model_dump() for message in in_text_form(gym.reset(task).messages, tools)]
        return task.model_dump(mode="json", include=_KEPT) | {"cluster": task.cluster, "prompt": opening}

    return {split: [row(task) for task in folder.tasks(split)] for split in SPLITS}
