import json
import re

import pytest
import yaml

import gymc

BOOK = """# Quarry Lane Car Park

## Rule 1 Speed
A driver must not drive faster than 10 mph. The gate fee is $2.

## Rule 2 Fees
(a) The fee for a stay is:

(1) $3 for up to 2 hours;

(2) $8 for a longer stay.

(b) A driver must display the ticket.

## Rule 3 Vans
Vans are welcome on the upper deck, so long as their height is at most 3 metres.

## Rule 4 Litter
A visitor must not drop litter in the stairwell.
"""
FEES = """variables:
  stay: {unit: hours, max: 9, says: "the car stays for {}"}
rules:
  - provision: Rule 2
    quote: the fee for a stay is
    amount: fee
    by: stay
    tiers: [{up to: 2 hours, is: $3}, {is: $8}]
  - provision: 2
    quote: $8 for a longer stay
    amount: long stay fee
    is: $8
"""
VANS = {"provision": "Rule 3", "quote": "height is at most 3 metres", "must": "height <= 3 metres"}


@pytest.fixture
def build(tmp_path):
    def build(*specs, book=BOOK):
        sources = {"book.md": book} | {f"fees{'x' * n}.yaml": spec for n, spec in enumerate(specs)}
        for name, text in sources.items():
            (tmp_path / name).write_text(text, "utf-8")
        return gymc.build([tmp_path / name for name in sources], tmp_path / "gym")

    return build


def of_origin(gym, origin):
    tasks = [task for task in gym.tasks_by_id.values() if task.origin == origin and not task.amended]
    assert tasks
    return tasks


def number(text):
    return float(re.search(r"[\d.]+", text)[0])


def edit(gym, change):
    data = yaml.safe_load((gym.path / "rules.yaml").read_text("utf-8"))
    change(data)
    (gym.path / "rules.yaml").write_text(yaml.safe_dump(data, sort_keys=False), "utf-8")


TOTAL = FEES.replace("is: $3}", "is: stay * $3 per hour}").replace("{is: $8}", "{is: stay * $8 per hour}")


def test_a_joined_fee_table_is_asked_under_the_documents_own_words(build):
    gym = build(TOTAL)
    for task in of_origin(gym, "joined spec"):
        hours = number(task.facts[0])
        assert number(task.answer["text"]) == pytest.approx(hours * (3 if hours <= 2 else 8))
        assert task.applicable_rules == ("Rule 2",)
        assert "(a) The fee for a stay is:\n(1) $3 for up to 2 hours;\n(2) $8" in task.prompt[0].content
    assert [source.name for source in gym.manifest.sources] == ["book.md", "fees.yaml"]
    assert gymc.build(gym.path / "rules.yaml", gym.path).tasks_by_id == gym.tasks_by_id
    assert gymc.verify(gym) is None


def test_a_table_whose_answers_are_printed_is_asked_too(build):
    assert {task.answer["text"] for task in of_origin(build(FEES), "joined spec")} == {"$3", "$8"}


def test_a_rule_is_added_to_rules_yaml_by_its_words_and_outlives_an_edition(build):
    def add(data):
        data["rules"].append(VANS)
        data["variables"]["height"] = {"unit": "metres", "also": [], "says": "the van is {} high"}

    edit(build(), add)
    for book in (BOOK, BOOK.replace("Vans are", "Lorries are not.\n\nVans are")):
        tasks = [task for task in of_origin(build(book=book), "edited") if task.family == "verdict" and task.facts]
        assert all((number(task.facts[0]) <= 3) == (task.reference_response == "complies: Rule 3") for task in tasks)
    with pytest.raises(gymc.InputError, match="corrections to rules that have now changed, first Rule 3"):
        build(book=BOOK.replace("3 metres", "4 metres"))


def test_a_changed_fee_leaves_a_correction_to_the_sentence_beside_it(build):
    edit(build(), lambda data: data["rules"][0].update({"must not": "rule_1_1__act_1 > 12 mph"}))
    gym = build(book=BOOK.replace("The gate fee is $2", "The gate fee is $2.50"))
    answers = {task.facts: task.answer["verdict"] for task in of_origin(gym, "edited") if task.family == "verdict"}
    assert answers["act_1 = 12 mph",] == "complies"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "the fee for a stay is",
            "the price of a stay",
            "line 5: “the price of a stay” is not in Rule 2. .*The fee for",
        ),
        ("the fee for a stay is", "stay", "line 5: “stay” stands 2 times in Rule 2"),
        ("    quote: the fee for a stay is\n", "", "line 4: this rule needs its words in Rule 2"),
        ("Rule 2", "Rule 22", "line 4: no provision has the id Rule 22"),
        ("provision: Rule 2", "title: Fees", "line 5: `quote` needs `provision`"),
    ],
)
def test_a_wrong_quote_names_its_file_and_line(build, old, new, message):
    with pytest.raises(gymc.InputError, match=f"fees.yaml: {message}"):
        build(FEES.replace(old, new, 1))


def test_a_number_that_the_quoted_words_lack_gives_a_warning_and_no_task(build):
    gym = build(TOTAL.replace("$8 per", "$9 per"))
    assert all(task.origin == "built-in" for task in gym.tasks_by_id.values())
    assert (
        "$9 per hour, which its text does not give" in json.loads((gym.path / "audit.json").read_text())["warnings"][0]
    )


def test_a_specs_own_rules_join_under_its_name_where_their_numbers_are_taken(build):
    spec = """variables: {lamp: the lamp is lit, fog: there is fog}
rules: [{must: lamp}, {overrides: 1, when: not fog, may: not lamp}]
"""
    gym = build(spec)
    assert [rule.id for rule in gym.rules()] == ["Rule 1", "Rule 2", "Rule 3", "Rule 4", "Fees 1", "Fees 2"]
    assert {task.applicable_rules for task in of_origin(gym, "joined spec")} == {("Fees 1", "Fees 2")}
    before = gym.split_of
    assert gymc.build(gym.path / "rules.yaml", gym.path).split_of == before
