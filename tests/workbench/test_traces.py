import json
import re

import pytest

import gymc
from gymc.workbench.opened import OpenGym
from gymc.workbench.views.traces import trace_view
from tests.compiler.authoring.scripted_author import BOOK, Scripted, right_draft, yes_no
from tests.serving import proxy

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")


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


class Narrator(Scripted):
    """Also tells each case in the words of its facts, and reads those back."""

    def __call__(self, body):
        if body["response_format"]["json_schema"]["name"] in ("Draft", "Second_opinion"):
            return super().__call__(body)
        data = json.loads(body["messages"][1]["content"])
        if "sets" in data:
            return json.dumps(
                {"stories": [self.story(day, each) for day, each in zip(DAYS, data["sets"], strict=False)]}
            )
        rows = [[self.value(fact, story.lower()) for fact in data["facts"]] for story in data["stories"]]
        return json.dumps({"readings": [{"values": values, "fault": "none"} for values in rows]})

    @staticmethod
    def story(day, case):
        versions = ["Gulls flew by." if each == "open" else each for each in case["versions"]]
        text = " ".join([f"{{man}} crossed on {day}.", *case.get("facts", ()), "{*} All right?"])
        return {"text": text, "versions": versions, "ask": "What happened?"}

    @staticmethod
    def value(fact, story):
        denial = {"a dog": "brings no dog", "a lead": "runs loose", "smokes": "does not smoke"}
        return "yes" if fact in story else "no" if any(k in fact and v in story for k, v in denial.items()) else "open"


def test_a_story_of_two_duties_or_with_a_plain_question_is_traced_to_its_answer(tmp_path):
    book = BOOK.partition("## Rule 3")[0].rstrip() + " A passenger must not smoke.\n"
    book = book.replace("bring a dog aboard unless the dog is on a lead", "take dogs aboard unless they are leashed")
    draft = right_draft()
    draft["variables"][2:] = [yes_no("smokes", 4, "the passenger smokes", "the passenger does not smoke")]
    draft["rules"][1:] = [{"id": "smoking", "from": [4], "must not": "smokes"}]

    def reader(story):
        return "violates" if re.search("runs loose|smokes", story) else "complies"

    (tmp_path / "ferry.md").write_text(book, "utf-8")
    with proxy(replace=Narrator(draft, reader=reader)) as served:
        config = gymc.BuildConfig(endpoint=served.url, stories_per_rule=6, transfer_share=0)
        gym = OpenGym(gymc.build(tmp_path / "ferry.md", tmp_path / "gym", config).path)
    stories = [task for task in gym.folder.tasks_by_id.values() if "story by" in task.origin and not task.amended]
    joint = [task for task in stories if "dog" in task.scenario and "smoke" in task.scenario]
    assert joint and {task.family for task in stories} == {"verdict", "question"}
    for task in stories:
        found = trace_view(gym, task.task_id)
        assert found["answer"] == task.answer["text"], task
        assert sum(fact.value is not None for fact in found["facts"]) == len(task.facts)


def test_a_variable_may_be_called_asked(tmp_path):
    spec = (
        "variables: {asked: the skipper asked the warden}\nrules: [{text: A skipper must ask the warden., must: asked}]"
    )
    (tmp_path / "spec.yaml").write_text(spec, "utf-8")
    gym = OpenGym(gymc.build(tmp_path / "spec.yaml", tmp_path / "gym", gymc.BuildConfig(transfer_share=0)).path)
    task = next(t for t in gym.folder.tasks_by_id.values() if t.facts == ("asked = true",) and not t.amended)
    assert trace_view(gym, task.task_id)["answer"] == "complies"
