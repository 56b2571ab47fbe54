import random
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gymc.scorers.games.equations import everything, feedback, members, narrowed, secrets
from gymc.scorers.games.nerdle_scorer import read_try, score_nerdle

SECRET = "35-6*5=5"
GAME = {"secret": SECRET, "history": [], "tries": 8, "par": 4}


def play(*guesses, answer=GAME):
    return score_nerdle(answer, [f"<guess>{guess}</guess>" if "=" in guess else guess for guess in guesses])


def test_the_secrets():
    assert len(set(secrets())) == 17_723
    assert sum(secret.endswith("=0") for secret in secrets()) == 367
    for secret in secrets():
        assert len(secret) == 8
        assert re.fullmatch(r"[1-9]\d*([-+*/][1-9]\d*)+=(0|[1-9]\d*)", secret)
    for secret in secrets()[::7]:
        assert eval(re.sub(r"\d+", r"Fraction(\g<0>)", secret).replace("=", "=="), {"Fraction": Fraction})


def test_feedback():
    assert feedback(SECRET, "67*9=603") == "12121221"
    assert feedback("10+20=30", "11+11=22") == "02022012"


def test_hints_leave_exactly_the_secrets_that_would_give_them():
    rng = random.Random(0)
    for secret, guess in [rng.sample(secrets(), 2) for _ in range(12)] + [("10+20=30", "11+11=22")]:
        marks = feedback(secret, guess)
        assert members(narrowed(everything(), guess, marks)) == [s for s in secrets() if feedback(s, guess) == marks]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("<guess> 67 × 9 = 603 </guess>", ""),
        ("<guess>10+0*9=10</guess>", "9 characters"),
        ("<guess>12+34=99</guess>", "12+34 is 46, not 99"),
        ("<guess>01+02=03</guess>", "leading zero"),
        ("<guess>2**3+1=9</guess>", "not a calculation"),
        ("<guess>12/0+1=1</guess>", "divides by zero"),
        ("<guess>52-34=18</guess>", "guessed before"),
        ("<guess>67*9=603</guess><guess>35-6*5=5</guess>", "several guesses"),
        ("<think><guess>67*9=603</guess>", "no guess"),
    ],
)
def test_what_makes_a_guess_valid(reply, fault):
    found = read_try(reply, ["52-34=18"]).fault
    assert fault in found
    assert bool(found) == bool(fault)


def test_each_part_is_reported_apart():
    score = play("hello", "12+34=99", "67*9=603", "67*8=536", SECRET)
    assert score.parts == {
        "correct": 1,
        "parsed": 0,
        "format": 4 / 5,
        "valid": 3 / 5,
        "consistent": 2 / 5,
        "progress": 1,
        "solved": 1,
        "guesses_used": 5 / 8,
    }
    assert score.reward == pytest.approx(0.5 + 0.5 * 4 / 5 * 3 / 5)


def test_a_guess_after_the_last_try_is_ignored():
    assert play(*["pass"] * 8, SECRET).reward == 0


WRONG = st.lists(st.sampled_from([s for s in secrets()[::50] if s != SECRET]), min_size=1, max_size=6, unique=True)


@given(WRONG, st.sampled_from(["pass", "12+34=99", "repeat"]), st.data())
def test_stalling_repeating_and_giving_up_never_pay(guesses, waste, data):
    place = data.draw(st.integers(1, len(guesses)))
    stalled = [*guesses[:place], guesses[0] if waste == "repeat" else waste, *guesses[place:]]
    assert play(*stalled, SECRET).reward < play(*guesses, SECRET).reward
    assert play(*guesses[:place]).reward <= play(*guesses).reward
    assert play(*stalled).reward < 0.25 < 0.5 < play(*stalled, SECRET).reward


def test_a_single_turn_pays_for_fitting_the_hints_and_not_for_luck():
    turn = GAME | {"history": ["52-34=18"], "par": 2}
    fitting = [s for s in secrets() if feedback(s, "52-34=18") == feedback(SECRET, "52-34=18")]
    rewards = {play(guess, answer=turn).reward for guess in fitting}
    assert 0.6 < min(rewards) < max(rewards) == 1
    assert 0.06 < play("67*9=603", SECRET, answer=turn).reward <= 0.16
    assert play("52-34=18", answer=turn).reward == 0.02
