import pytest

import gymc


@pytest.mark.parametrize(
    ("answer", "response", "reward"),
    [
        ("$0", "No certificate.", 1),
        ("$0", "None", 1),
        ("$0", "She gets nothing.", 1),
        ("$0", "No idea", 0),
        ("$0", "No telling", 0),
        ("$0", "Nothing, or $50", 0),
        ("$50", "No certificate.", 0),
    ],
)
def test_an_amount_of_zero_may_be_given_in_words(answer, response, reward):
    question = "How big a certificate can I offer?"
    task = gymc.Task(
        task_id="t",
        family="question",
        prompt=(gymc.Message(role="user", content=question),),
        scenario=question,
        reference_response=answer,
        applicable_rules=(),
        answer={"text": answer},
    )
    assert gymc.score(task, response).reward == reward
