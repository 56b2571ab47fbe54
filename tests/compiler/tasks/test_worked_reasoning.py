import pytest

from gymc.config import BuildConfig
from gymc.scorers.registry import score
from tests.compiler.rules.loading import EXAMPLES, compile_spec
from tests.compiler.rules.test_outcomes import LIST, MOMENTS, OUTCOMES, TABLE

SPEED = """
variables:
  speed: {unit: knots, min: 4, max: 6, step: 1, also: [], says: "the boat travels at {}"}
  lifeboat: the boat is a lifeboat
rules:
  - {text: Only a lifeboat may go faster than 5 knots., must not: speed > 5 knots, unless: lifeboat}
"""


def tasks_of(text):
    return [task for tasks in compile_spec(text, BuildConfig()).splits.values() for task in tasks]


def check(tasks):
    computed = [task for task in tasks if task.family in ("verdict", "question") and task.facts]
    assert computed and all(task.reasoning for task in computed)
    for task in (task for task in tasks if task.reasoning):
        assert task.reasoning.endswith(f".\nAnswer: {task.reference_response.splitlines()[0]}")
        assert score(task, task.reasoning).reward == 1
        assert "_" not in task.reasoning and "{" not in task.reasoning


def test_every_argument_of_the_example_ends_in_its_answer_and_earns_the_full_reward(gym):
    check(gym.tasks_by_id.values())


@pytest.mark.parametrize("text", [(EXAMPLES / "marina.yaml").read_text("utf-8"), OUTCOMES, TABLE, LIST, MOMENTS])
def test_so_does_every_argument_on_a_spec(text):
    check(tasks_of(text))


def test_a_verdict_is_argued_from_the_rule_through_each_fact():
    arguments = {
        task.facts: task.reasoning for task in tasks_of(SPEED) if task.family == "verdict" and not task.amended
    }
    assert arguments["speed = 6 knots", "lifeboat = false"] == (
        "Under Rule 1: “Only a lifeboat may go faster than 5 knots.” The boat travels at 6 knots. 6 knots is more than "
        "5 knots. That is what the rule forbids. The boat is not a lifeboat. So no exception to the rule holds.\n"
        "Answer: violates: Rule 1"
    )


def test_an_amount_shows_its_arithmetic():
    text = """
    variables: {nights: {counts: night, min: 2, max: 9, says: "the boat stays for {}"}}
    rules: [{amount: fee, is: nights * $15 + $4}]
    """
    tasks = [task for task in tasks_of(text) if task.family == "compute" and not task.amended]
    assert tasks
    for task in tasks:
        nights = int(task.facts[0].split()[2])
        assert f"{nights} nights × $15 = ${nights * 15}. ${nights * 15} + $4 = ${nights * 15 + 4}." in task.reasoning
