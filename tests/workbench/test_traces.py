import pytest

from gymc.workbench.opened import OpenGym
from gymc.workbench.views.traces import trace_view


@pytest.mark.parametrize("built", ["gym", "marina"])
def test_every_computed_task_has_a_trace_and_each_verdict_ends_in_its_own(built, request):
    gym = OpenGym(request.getfixturevalue(built).path)
    tasks = [task for task in gym.folder.tasks_by_id.values() if task.facts and not task.amended]
    assert len(tasks) > 100
    for task in tasks:
        found = trace_view(gym, task.task_id)
        assert found["problem"] is None, task
        assert task.family != "verdict" or (found["steps"] and found["answer"] == task.answer["verdict"])


def test_rules_that_were_edited_into_another_answer_give_no_trace(own_gym):
    real = (task for task in own_gym.tasks_by_id.values() if not task.amended)
    task = next(t for t in real if t.norm == "Rule 4(b)#1" and t.answer["text"] == "violates")
    spec = own_gym.path / "rules.yaml"
    before, label, after = spec.read_text().partition("Rule 4(b)#1")
    spec.write_text(before + label + after.replace("must not:", "must:", 1))
    found = trace_view(OpenGym(own_gym.path), task.task_id)
    assert "gives complies, which is not the task's answer" in found["problem"]
    assert found["steps"] == [] and len(found["facts"]) == len(task.facts)


def test_a_limit_is_traced_in_the_rules_own_words(gym):
    real = (task for task in gym.tasks_by_id.values() if not task.amended)
    task = next(t for t in real if t.norm == "Rule 4(a)#1" and t.facts == ("act_1 = 4 guests",))
    found = trace_view(OpenGym(gym.path), task.task_id)
    assert [(f.words, f.value) for f in found["facts"]] == [("A member brings … onto the grounds.", "4 guests")]
    assert [(step.clause, step.words, step.value) for step in found["steps"]] == [
        ("must not", "A member brings >\N{NO-BREAK SPACE}3 guests onto the grounds (here 4 guests)", "true")
    ]
