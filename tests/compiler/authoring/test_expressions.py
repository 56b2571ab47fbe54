import pytest

from gymc.compiler.authoring.expressions import Names


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("contacts <= 2 ground contacts", "contacts_v2 <= 2 ground contacts"),
        ("days < 3 business days and contacts > 1", "days_v2 < 3 business days and contacts_v2 > 1"),
        ("filed <= 14 days after days", "filed <= 14 days after days_v2"),
        ("10% of contacts", "10% of contacts_v2"),
    ],
)
def test_renaming_a_variable_leaves_a_unit_of_the_same_name(before, after):
    renamed = Names([], []).renamed({"when": before}, {"contacts": "contacts_v2", "days": "days_v2"})
    assert renamed == {"when": after}
