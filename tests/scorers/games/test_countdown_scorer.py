from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gymc.scorers.games.arithmetic import tokens_of, value_of
from gymc.scorers.games.countdown_scorer import MODES, of_reference


def reward(expression, target=36, nums=(79, 17, 60), mode="binary"):
    text = f"\\boxed{{{expression}}}" if mode.startswith("cookbook") else f"<answer>{expression}</answer>"
    return of_reference({"target": target, "nums": list(nums), "reward_mode": mode}, text).reward


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "expression",
    [
        "79 - 60 + 17",
        "\n79-60+17\n",
        "79 − 60 + 17",
        "79 - 60 + 17 = 36",
        "36 = 17 + (79 - 60)",
        "-60 + 79 + 17",
        "(" * 10_000 + "79 - 60 + 17" + ")" * 10_000,
    ],
    ids=lambda expression: expression[:20],
)
def test_a_right_answer_earns_1_in_every_mode(expression, mode):
    assert reward(expression, mode=mode) == 1


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("expression", "target", "nums"),
    [
        ("2**3+1", 9, (2, 3, 1)),
        ("7//2+1", 4, (7, 2, 1)),
        ("1.5*4", 6, (1, 5, 4)),
        ("36", 36, (79, 17, 60)),
        ("3*3+0", 9, (3, 0, 4)),
        ("12+3", 15, (1, 2, 3)),
        ("2(3+4)", 14, (2, 3, 4)),
        ("5/(3-3)", 0, (5, 3, 3)),
        ("79-60+17 = 37", 36, (79, 17, 60)),
        ("79-60+17 or 79+60+17", 36, (79, 17, 60)),
        ("(" * 10_000 + "1+2+3", 6, (1, 2, 3)),
        ("9" * 10_000, 6, (1, 2, 3)),
        ("٣+1+2", 6, (1, 2, 3)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_illegal_expression_earns_what_a_wrong_one_does_at_most(expression, target, nums, mode):
    assert reward(expression, target, nums, mode) == (0.1 if mode == "tinyzero" else 0)


@pytest.mark.parametrize(
    ("mode", "missing", "near", "far", "subset"),
    [
        ("binary", 0, 0, 0, 0),
        ("partial", 0, 0.3 + 0.3 * 0.9, 0.3, 0),
        ("tinyzero", 0, 0.1, 0.1, 0.1),
        ("cookbook", -0.1, 0, 0, 1),
        ("cookbook-partial", -0.1, 0.3 + 0.3 * 0.9, 0.3, 1),
    ],
)
def test_each_mode(mode, missing, near, far, subset):
    assert of_reference({"target": 10, "nums": [2, 5, 4], "reward_mode": mode}, "2 * 5").reward == missing
    rewards = [reward(expression, 10, (2, 5, 4), mode) for expression in ("2+5+4", "2*5*4", "2*5")]
    assert rewards == pytest.approx([near, far, subset])


def test_arithmetic_is_exact():
    assert reward("8 ÷ (3 − 8 ÷ 3)", 24, (3, 3, 8, 8)) == 1
    assert reward("\\frac{8}{3 - \\frac{8}{3}}", 24, (3, 3, 8, 8), "cookbook") == 1
    assert reward("\\left(1 + 2\\right) \\times 3", 9, (1, 2, 3), "cookbook") == reward("(1+2)×3", 9, (1, 2, 3)) == 1


def test_a_target_of_0():
    assert [reward(expression, 0, (1, 2, 3), "partial") for expression in ("1+2-3", "1+2+3")] == [1, 0.3]


def test_the_last_answer_counts_whatever_follows_it():
    puzzle, right, wrong = {"target": 36, "numbers": [79, 17, 60]}, "<answer>79-60+17</answer>", "<answer>1</answer>"
    assert [of_reference(puzzle, text).reward for text in (wrong + right + "\n", right + wrong, [right])] == [1, 0, 1]


@pytest.mark.parametrize("reference", ["36", {"target": 36}, {"target": 1.5, "nums": [1]}, {"target": 1, "nums": [[]]}])
def test_a_bad_reference_is_refused(reference):
    with pytest.raises(ValueError, match="must be"):
        of_reference(reference, "")


def _joined(parts):
    (left, a), sign, (right, b) = parts
    sign = "*" if sign == "/" and not b else sign
    return f"({left}{sign}{right})", {"+": a + b, "-": a - b, "*": a * b, "/": a / (b or 1)}[sign]


NUMBERS = st.integers(0, 99).map(lambda n: (str(n), Fraction(n)))


@given(st.recursive(NUMBERS, lambda inner: st.tuples(inner, st.sampled_from("+-*/"), inner).map(_joined)))
def test_an_expression_has_the_value_of_its_tree(tree):
    assert value_of(tokens_of(tree[0])) == tree[1]


def test_precedence_and_order():
    assert [value_of(tokens_of(text)) for text in ("2+3*4", "8-3-2", "8/4/2", "-2*3+1", "2*-3")] == [14, 3, 1, -5, -6]


@pytest.mark.parametrize("ending", ["", "</think>I give up."])
def test_an_answer_inside_thinking_is_not_given(ending):
    text = f"<think><answer>79 - 60 + 17</answer>{ending}"
    assert of_reference({"target": 36, "nums": [79, 17, 60]}, text).reward == 0
