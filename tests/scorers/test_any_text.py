import dataclasses
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gymc import score
from gymc.scorers.registry import SCORERS
from tests.conftest import ROOT
from tests.scorers.tasks import EVERY, VERDICT

PIECES = """violates complies not no if or and then unless only must may before after be by which § 7.5(a) (b) 1.3 Rule
A B C a exact altered 2,000 $ 1,250.50 1/0 0/5 -5 ½ ٣ 1e999 99999999999999999999 days knots one hundred 2025-13-45 may
march answer: Answer: <think> </think> <answer> \\boxed{ } ** . , ; : ? = + ( ) \x01 \x02 \ud800 İ ß skipper on"""
TEXTS = st.text() | st.builds(
    str.join, st.sampled_from([" ", "", "\n"]), st.lists(st.sampled_from(PIECES.split()), max_size=25)
)


def assert_sound(result):
    assert 0 <= result.reward <= 1
    assert all(0 <= part <= 1 for part in result.parts.values())
    assert {"correct", "parsed"} <= result.parts.keys()
    assert result.why


@settings(max_examples=400)
@given(TEXTS)
def test_no_response_makes_a_scorer_raise_or_leave_the_range(response):
    for task in EVERY:
        assert_sound(score(task, response))


@settings(max_examples=400)
@given(TEXTS, TEXTS)
def test_nor_does_any_reference(reference, response):
    for name in ("statement", "lexical", "cloze", "compute", "answer"):
        assert_sound(SCORERS[name].of_reference({"text": reference, "choices": [reference, "b c"]}, response))
        assert_sound(SCORERS[name].of_reference(reference, response))


@pytest.mark.parametrize("task", EVERY, ids=lambda task: task.family)
def test_an_echo_of_the_prompt_earns_nothing_however_it_is_laid_out(task):
    prompt = task.prompt[0]["content"]
    for echo in (prompt, prompt.upper(), " ".join(prompt.split())):
        assert score(task, echo).reward == 0


def test_a_truncated_response_earns_nothing():
    assert score(VERDICT, "violates: § 7.5(a)", truncated=True).reward == 0


def test_a_task_may_be_a_json_row():
    assert score(dataclasses.asdict(VERDICT) | {"task_id": "t", "twin": None}, "violates: 7.5(a)").reward == 1


def test_a_copy_of_the_scorers_runs_with_nothing_installed(tmp_path):
    package = tmp_path / "gymc"
    for file in [*(ROOT / "gymc/scorers").rglob("*.py"), ROOT / "gymc/errors.py", ROOT / "gymc/types/score.py"]:
        copy = package / file.relative_to(ROOT / "gymc")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(file.read_bytes())
    program = (
        "from gymc.scorers.registry import score; import gymc.scorers.user_scorers;"
        "print(score({'family': 'compute', 'answer': {'text': '14 days'}}, 'two weeks').reward)"
    )
    done = subprocess.run([sys.executable, "-S", "-E", "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1.0\n", "")
