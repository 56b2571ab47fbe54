"""Turns of phrase that change a sentence's grammar and not what it demands, and their look-alikes that do."""

import pytest

from gymc.compiler.extraction.extract import extract_norms
from tests.provisions import norms, only, rule, twins


@pytest.mark.parametrize(
    ("text", "modality", "affirmed", "denied"),
    [
        ("Boats other than canoes must not land.", "must not", "Boats other than canoes land.", None),
        ("Freshly caught fish must be weighed.", "must", None, "Freshly caught fish is not weighed."),
        ("All of the gates must be locked.", "must", "All the gates are locked.", "Not all the gates are locked."),
        ("The gate must be locked too.", "must", "The gate is locked.", None),
        ("The gate must be locked as well.", "must", "The gate is locked.", None),
        ("A guest must not climb the fence either.", "must not", "A guest climbs the fence.", None),
        ("A guest must not open the gates or use either.", "must not", "A guest opens the gates or uses either.", None),
        ("A guest must not shout because this wakes the swans.", "must not", "A guest shouts.", None),
        ("A guest must not shout as this will wake the swans.", "must not", "A guest shouts.", None),
        ("A guest must use a ramp instead of the steps.", "must", "A guest uses a ramp instead of the steps.", None),
        ("A guest must wear only soft shoes.", "must", None, "A guest does not wear only soft shoes."),
        ("A guest may wear only soft shoes.", "must", "A guest wears only soft shoes.", None),
        ("The code must consist only of digits.", "must", "The code consists only of digits.", None),
        ("The horn must be used only in an emergency.", "must not", "The horn is used.", None),
        ("Each time a boat leaves, the clerk must ring.", "must", "A boat leaves.", "No boat leaves."),
        ("Locking devices must be painted.", "must", "Locking devices are painted.", None),
        ("All boats or watercraft must wait.", "must", "All boats or watercraft wait.", None),
        ("In the event that a boat sinks, the clerk must ring.", "must", "A boat sinks.", None),
        (
            "A guest must pay fees, including but not limited to dues.",
            "must",
            "A guest pays fees, including dues.",
            None,
        ),
        ("Drivers will be required to stop.", "must", "Drivers stop.", None),
        ("Drivers will not be allowed to reverse.", "must not", "Drivers reverse.", None),
        ("Boats are not to be used as homes.", "must not", "Boats are used as homes.", None),
        ("Unless allowed by Federal, state or local law, boats or rafts must go.", "must", "Boats or rafts go.", None),
        ("Boats or other watercraft must wait.", "must", "Boats or other watercraft wait.", None),
        ("Should a boat sink, the clerk must ring.", "must", "A boat sinks.", None),
        ("Should guests elect to swim, the clerk must ring.", "must", "Guests elect to swim.", None),
        ("If a leak should develop, the clerk must ring.", "must", "A leak develops.", None),
        ("No guest shall use a boat that is not lit.", "must not", "A guest uses a boat that is not lit.", None),
        ("No guest shall smoke in a boat whether or not it is moving.", "must not", "A guest smokes in a boat.", None),
        ("No guest shall cut any tree or part thereof.", "must not", "A guest cuts a tree or part thereof.", None),
        ("No guard, while on duty, shall swim.", "must not", "While on duty, a guard swims.", None),
        (
            "The plan for carrying out the work must be filed.",
            "must",
            "The plan for carrying out the work is filed.",
            None,
        ),
        ("A boat, including a raft, must be tied.", "must", "A boat, including a raft, is tied.", None),
        ("A guest must not touch the ball. (15:7, 15:8)\nPlay goes on.", "must not", "A guest touches the ball.", None),
        ("All boats must not race.", "must not", "Boats race.", "Boats do not race."),
        ("Each year, the clerk must wash the boats.", "must", "Each year, the clerk washes the boats.", None),
        ("Following a race, the clerk must ring.", "must", "After a race, the clerk rings.", None),
        ("The club shall hold a meeting.", "must", "The club holds a meeting.", None),
        ("The covers shall be in place.", "must", None, "The covers are not in place."),
        ("No damaged or leaky boat shall be used.", "must not", "A damaged or leaky boat is used.", None),
        ("Boats carrying sand or fuel must wait.", "must", "Boats carrying sand or fuel wait.", None),
        ("The health and safety officer must sign.", "must", "The health and safety officer signs.", None),
        ("The captain and head waiter must sign.", "must", "The captain and head waiter sign.", None),
        ("Oars and safety equipment must be stored.", "must", "Oars and safety equipment are stored.", None),
        ("Tanks, whether full or empty, must be tied.", "must", "Tanks, whether full or empty, are tied.", None),
        (
            "A guest must not block or otherwise delay boats.",
            "must not",
            "A guest blocks or otherwise delays boats.",
            None,
        ),
        (
            "A guest must not lean on, climb or cut a tree.",
            "must not",
            "A guest leans on, climbs or cuts a tree.",
            None,
        ),
        (
            "A guest must not cause a boat to drift, or leave a gate open.",
            "must not",
            "A guest causes a boat to drift, or leaves a gate open.",
            None,
        ),
        ("A guest must read https://example.org/a.", "must", "A guest reads https://example.org/a.", None),
    ],
)
def test_a_turn_of_phrase_is_restated(text, modality, affirmed, denied):
    norm = only(text)
    fact = norm.facts[0]
    assert (norm.modality, fact.affirmed, fact.denied) == (modality, affirmed or fact.affirmed, denied or fact.denied)


@pytest.mark.parametrize(
    "text",
    [
        "The boats may not be rigged or even launched.",
        "The boats may not be fully rigged.",
        "The boats may not yet be rigged.",
        "The boats may not be rigged in some cases.",
        "A guest must not wear only soft shoes.",
        "No guest may wear only soft shoes.",
        "A guest must pay only the fee.",
        "A guest may carry only one bag.",
        "A guest may carry only 2 bags.",
        "The chair shall hold office.",
        "Should the team captain leave, the clerk must ring.",
        "A clerk must not ask at the gate whether or not a guest has paid.",
        "A guest must not use a boat that is not lit or manned.",
        "The owner thereof must sign.",
        "A key will be required to open the gate.",
        "A canoe is not to be confused with a kayak.",
        "The chair shall be the treasurer.",
        "Guests arriving late may not qualify as members.",
        "Oars shall be removed and the covers put in place before boats are moved.",
        "Oars shall be removed and covers put in place before boats are moved.",
        "A boat must be red, except that blue paint may be used on canoes.",
        "If it rains, in fog, or at night, a boat must show a light.",
        "Lights must be shown only at night.",
        "Normally moored boats must be locked.",
        "Occasionally moored boats must be locked.",
    ],
)
def test_a_look_alike_gives_no_norm(text):
    assert not norms(text)


def test_a_reason_that_is_part_of_the_ban_stays_in_it():
    assert "because they are old" in only("A clerk must not refuse guests because they are old.").facts[0].affirmed


@pytest.mark.parametrize("text", ["A guest must use the ramp instead.", "A guest must instead use the ramp."])
def test_a_duty_that_takes_the_place_of_another_holds_only_in_its_situation(text):
    assert [fact.affirmed for fact in only(text).facts] == [
        "The situation is one that the rule covers.",
        "A guest uses the ramp.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "So far as is reasonably practicable, the deck must be kept dry.",
        "The deck must, so far as is reasonably practicable, be kept dry.",
        "The deck must be kept dry, where practicable.",
    ],
)
def test_a_duty_that_holds_so_far_as_is_practicable_is_told_where_it_is(text):
    assert [(fact.affirmed, fact.assumed) for fact in only(text).facts] == [
        ("All that the rule asks is reasonably practicable.", True),
        ("The deck is kept dry.", None),
    ]


def test_a_series_of_conditions_is_not_read_as_its_first_and_the_rest():
    norm = only("When the race is over, when a boat is empty, or when a boat is moved, the hatch must be closed.")
    (condition,) = norm.when.of
    assert (condition.need, len(condition.of), norm.facts[-1].affirmed) == ("any", 3, "The hatch is closed.")


def test_it_is_not_taken_for_a_noun_whose_owner_it_could_be():
    found = norms("The use of the tank must be stopped. It must be tagged.")
    assert [norm.facts[-1].affirmed for norm in found] == ["The use of the tank is stopped."]


def test_a_duty_in_a_list_that_sets_none_is_reported_as_skipped():
    text = "The warden may expel a guest if the guest:\n  (a) Is rude; or\n  (b) Is late. A guest must not dawdle."
    assert [skip.text for skip in extract_norms([rule(text)]).skipped] == ["A guest must not dawdle"]


def test_a_counted_subject_is_not_set_off_like_an_opening_phrase():
    texts = [task.scenario for pair in twins(only("At least two guests must sign.")) for task in pair]
    assert any("whether at least two guests" in text for text in texts)
    assert not any(", at least" in text for text in texts)
