"""Policies and gates over a real gym, with no model."""

from gymc.config.gate_settings import Standard
from gymc.evalgates.gates import Gatekeeper, history_of
from gymc.evalgates.task_sets import TaskSets
from gymc.gyms.episodes import Occasion, play
from gymc.gyms.kinds import open_gym
from gymc.types.episode import Reply
from gymc.types.gate import Look


def right(task):
    return task.reference_response


def wrong(task):
    return next((choice for choice in task.choices if choice != task.answer["text"]), f"x{task.task_id[-4:]}")


def episodes(folder, answer, checkpoint, split, tasks=None):
    gym, occasion = open_gym(folder), Occasion("gate", 0, split, checkpoint)
    replies = ((task, answer(task)) for task in tasks or folder.tasks(split))
    return [play(gym, task, [Reply(text=r) if isinstance(r, str) else r], occasion) for task, r in replies]


def gate(folder, after, before=None, *, warmed=None, split="holdout", tasks=None, **standard):
    """The final gate of a policy. With `before`, of a run whose step 0 answered so, on both held-out splits."""
    answers = {"step-0": before, "warmup": warmed, "final": after}
    splits = dict.fromkeys([split, *(["transfer"] if before and not tasks else [])])
    played = [
        e for name, one in answers.items() if one for on in splits for e in episodes(folder, one, name, on, tasks)
    ]
    rl_from = before and ("warmup" if warmed else "step-0")
    keeper = Gatekeeper.of(TaskSets(folder), open_gym(folder), Standard(**standard), rl_from)
    return keeper.judge(history_of(played), "final", split, Look())


def check(result, name):
    return next(check for check in result.checks if check.name == name)


def asked_of(folder):
    """The task behind an endpoint's request."""
    tasks = {task.prompt[-1].content: task for task in folder.tasks_by_id.values()}
    return lambda request: tasks[request["messages"][-1]["content"]]
