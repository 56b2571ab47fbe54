import pytest

from gymc.scorers.citations import cited


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("violates: bags, booking a seat, dogs, refunds, what we do, tickets", 4),
        ("violates: refunds", 0),
        ("violates: refunds, since the ticket is old, the crossing went ahead, and so no refund is due", 0),
        ("violates: refunds, second paragraph, first sentence", 0),
    ],
)
def test_a_list_of_headings_is_a_list_of_guesses_and_an_explanation_is_not(text, wrong):
    assert cited(text, ("Refunds",)) == (1, wrong)
