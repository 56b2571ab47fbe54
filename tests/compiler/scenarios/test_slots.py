from gymc.compiler.rules.variables import value_of
from gymc.compiler.scenarios.slots import spoken
from tests.compiler.rules.loading import load


def test_a_date_may_fall_on_a_weekend_and_has_its_weekday_only_where_business_days_start():
    program = load("variables: {sold: date, filed: date}\nrules:\n  - must: filed <= sold + 3 business days")
    sold, filed = program.variables["sold"], program.variables["filed"]
    assert spoken(sold, value_of(sold, "2026-03-06", ())) == "Friday 6 March 2026"
    assert spoken(filed, value_of(filed, "2026-03-07", ())) == "7 March 2026"
