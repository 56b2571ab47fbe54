import re
from datetime import date, datetime, timedelta

import numpy as np
import pytest

from gymc.compiler.extraction.extract import extract_norms
from gymc.scorers.registry import score
from tests.provisions import drafts, rule


def asked(text, what, seed=0):
    source = rule(text)
    norm = extract_norms([source]).norms[0]
    tasks = [draft.tasks[0] for draft in drafts(norm, "compute", source, seed=seed)]
    assert all(score(task, task.reference_response).reward == 1 for task in tasks)
    return [task for task in tasks if task.facts[-1].startswith(f"asked = {what}")]


def number(text):
    return float(re.search(r"\d[\d,.]*", text)[0].replace(",", ""))


def start_of(task):
    return datetime.strptime(re.search(r"counted from (.+?):", task.scenario)[1], "%A %d %B %Y").date()


@pytest.mark.parametrize(
    ("text", "word", "limit"),
    [
        (
            "The speed of a cart may not exceed 87 knots. The speed of a van may not exceed 9 knots.",
            "greatest",
            "87 knots",
        ),
        (
            "The width of a path must be at least 2 metres. The width of a road must be at least 5 metres.",
            "least",
            "2 metres",
        ),
    ],
)
def test_a_closed_bound_is_asked_for(text, word, limit):
    (task,) = asked(text, "limit")
    assert (word in task.scenario, task.reference_response) == (True, limit)


@pytest.mark.parametrize(
    "text",
    [
        "The speed of a cart must be less than 20 knots. The speed of a van must be less than 9 knots.",
        "A candidate may not reapply for 14 days after a failure.",
    ],
)
def test_an_open_bound_has_margins_but_no_greatest_value_and_no_deadline(text):
    assert asked(text, "margin")
    assert not asked(text, "limit")
    assert not asked(text, "deadline")


@pytest.mark.parametrize("seed", range(5))
def test_a_margin_is_the_distance_to_the_limit_in_either_unit(seed):
    tasks = asked("The length of a lesson must not exceed 40 minutes.", "margin", seed)
    assert {task.reference_response.split()[1].rstrip("s") for task in tasks} == {"minute", "second"}
    for task in tasks:
        limit = 2400 if "seconds" in task.scenario else 40
        assert number(task.reference_response) == abs(number(task.scenario) - limit)
        assert ("above" in task.scenario) == (number(task.scenario) > limit)
        assert score(task, "40 minutes").reward == 0


def test_a_limit_with_a_rounded_equivalent_is_asked_in_its_first_unit_alone():
    tasks = asked("The speed of a cart may not exceed 87 knots (100 miles per hour).", "")
    assert {task.reference_response.split()[1].rstrip("s") for task in tasks} == {"knot"}


def test_an_exception_is_ruled_out_before_the_limit_is_asked_for():
    tasks = asked("A member must not keep a boat for more than 90 minutes unless the club is closed.", "margin")
    assert tasks
    assert all("The club is not closed." in task.scenario for task in tasks)


def test_a_rules_only_amount_is_not_asked_for():
    assert not asked("A member must not bring more than 3 guests.", "limit")


@pytest.mark.parametrize("seed", range(5))
def test_a_deadline_is_counted_as_the_question_says(seed):
    calendar = asked("A pilot must report the accident within 10 days after the accident.", "deadline", seed)
    business = asked("A clerk must answer the letter within 7 business days after its receipt.", "deadline", seed)
    notice = asked("A member must book a boat at least 3 weeks before the outing.", "deadline", seed)
    assert [len(tasks) for tasks in (calendar, business, notice)] == [2, 2, 2]
    for tasks, days in ((calendar, 10), (notice, -21)):
        assert all(date.fromisoformat(t.reference_response) == start_of(t) + timedelta(days) for t in tasks)
    assert all(task.reference_response == str(np.busday_offset(start_of(task), 7)) for task in business)


@pytest.mark.parametrize(
    "text",
    [
        "A clerk must keep the record for at least 30 days after the sale.",
        "A clerk must answer the letter within 2 months after its receipt.",
        "A member must book a boat at least 2 hours before the outing.",
    ],
)
def test_a_duration_or_a_period_that_is_not_in_days_has_no_deadline(text):
    assert not asked(text, "deadline")


def test_a_limit_that_has_no_exact_value_in_the_other_unit_is_not_converted():
    tasks = asked("The width of a path must be at least 7 metres.", "margin")
    assert {task.reference_response.split()[1].rstrip("s") for task in tasks} == {"metre"}
