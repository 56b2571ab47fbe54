from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gymc.compiler.extraction.extract import extract_norms
from gymc.compiler.pipeline import understand
from gymc.compiler.rules.joining import read_entries
from gymc.types.norm import Quantity
from tests.provisions import evaluate, norms, only, rule, twins

CROSSING = """
No person may drive a cart over a bridge unless—
  (a) The bridge is dry;
  (b) The cart has chains and the driver holds a permit; or
  (c) A warden is present.
"""


@pytest.mark.parametrize(
    ("text", "modality", "affirmed", "denied"),
    [
        ("No person may feed any swan.", "must not", "A person feeds a swan.", "A person does not feed any swan."),
        ("Each owner shall carry a lead.", "must", "An owner carries a lead.", "An owner does not carry a lead."),
        ("Visitors must never run.", "must not", "Visitors run.", "Visitors do not run."),
        ("Every effort must be made.", "must", "Every effort is made.", "Not every effort is made."),
        ("Do not feed the swans.", "must not", "A person feeds the swans.", "A person does not feed the swans."),
        (
            "Diving is prohibited in the pond.",
            "must not",
            "A person dives in the pond.",
            "A person does not dive in the pond.",
        ),
        (
            "Dogs are not allowed in the hall.",
            "must not",
            "There are dogs in the hall.",
            "There are no dogs in the hall.",
        ),
        ("It is unlawful for a minor to bet.", "must not", "A minor bets.", "A minor does not bet."),
        (
            "Guests are forbidden from feeding the swans.",
            "must not",
            "Guests feed the swans.",
            "Guests do not feed the swans.",
        ),
        (
            "There must be a guard at the gate.",
            "must",
            "There is a guard at the gate.",
            "There is no guard at the gate.",
        ),
        ("At least two guests must sign.", "must", "At least two guests sign.", "Fewer than two guests sign."),
        ("At least one guest must sign.", "must", "At least one guest signs.", "No guest signs."),
        (
            "A guest must comply with Rule 9.",
            "must",
            "A guest conforms to Rule 9.",
            "A guest does not conform to Rule 9.",
        ),
        (
            "Note: However, the gate must therefore be shut (see Rule 4), even if it rains.",
            "must",
            "The gate is shut.",
            "The gate is not shut.",
        ),
        (
            "After a foul the thrower must wait.",
            "must",
            "After a foul, the thrower waits.",
            "After a foul, the thrower does not wait.",
        ),
        (
            "A guest must not go until the bell rings.",
            "must not",
            "A guest goes before the bell rings.",
            "A guest does not go before the bell rings.",
        ),
        ("Clothes must be folded.", "must", "Clothes are folded.", "Clothes are not folded."),
        ("A boat must be moored.", "must", "A boat is moored.", "A boat is not moored."),
        (
            "The clerk must log any fault that may arise.",
            "must",
            "The clerk logs any fault that can arise.",
            "The clerk does not log any fault that can arise.",
        ),
        ("A guard must be present.", "must", "A guard is present.", "No guard is present."),
        ("Guests are not allowed to swim.", "must not", "Guests swim.", "Guests do not swim."),
        ("The gate must be locked.", "must", "The gate is locked.", "The gate is not locked."),
        ("All gates must be locked.", "must", "All gates are locked.", "Not all gates are locked."),
        (
            "A clerk may not copy or quietly remove a file.",
            "must not",
            "A clerk copies or quietly removes a file.",
            "A clerk does not copy or quietly remove a file.",
        ),
        (
            "The cook and the waiter must wear a hat.",
            "must",
            "The cook and the waiter wear a hat.",
            "The cook and the waiter do not wear a hat.",
        ),
        (
            "A guest must not spill any water.",
            "must not",
            "A guest spills some water.",
            "A guest does not spill any water.",
        ),
        (
            "Before dusk, the guard must lock the gate.",
            "must",
            "Before dusk, the guard locks the gate.",
            "Before dusk, the guard does not lock the gate.",
        ),
        (
            "A cook must wear at least one of the aprons.",
            "must",
            "A cook wears at least one of the aprons.",
            "A cook does not wear any of the aprons.",
        ),
    ],
)
def test_an_act_is_restated_as_done_and_as_not_done(text, modality, affirmed, denied):
    norm = only(text)
    assert (norm.modality, norm.facts[0].affirmed, norm.facts[0].denied) == (modality, affirmed, denied)


@pytest.mark.parametrize(
    ("clause", "denied"),
    [
        ("the gate is open", "The gate is not open."),
        ("the guest has a ticket", "The guest does not have a ticket."),
        ("the guest has paid the fee", "The guest has not paid the fee."),
        ("the guest has written permission", "The guest does not have written permission."),
        ("a guard is present", "No guard is present."),
        ("the players agree", "The players do not agree."),
        ("the lamp is not lit", "The lamp is lit."),
        ("the bag does not contain any glass", "The bag contains a glass."),
        ("the guest passes at least one of the tests", "The guest does not pass any of the tests."),
        ("the guest does pay the fee", "The guest does not pay the fee."),
        ("the disc lands outside", "The disc does not land outside."),
        ("anyone is hurt", "No one is hurt."),
        ("two guards are present", "It is not the case that two guards are present."),
        ("the dog has bitten someone", "The dog has not bitten anyone."),
        ("there is a guard", "There is no guard."),
        ("the players cannot agree", "The players can agree."),
        ("all lamps are lit", "It is not the case that all lamps are lit."),
        ("the guest is a member or has a ticket", "It is not the case that the guest is a member or has a ticket."),
        (
            "the ball moves after the whistle is blown",
            "It is not the case that the ball moves after the whistle is blown.",
        ),
    ],
)
def test_a_denial_denies_the_whole_clause(clause, denied):
    assert only(f"A guest must not enter unless {clause}.").facts[1].denied == denied


@pytest.mark.parametrize(
    ("text", "unit", "complies", "violates"),
    [
        ("The speed of a cart may not exceed 10 knots (12 miles per hour).", "knot", "10", "11"),
        ("The speed of a cart may not exceed 10 knots (12 miles per hour).", "mile per hour", "9", "15"),
        ("A guest must be at least 16 years of age.", "year", "16", "15"),
        ("A rider must keep a distance of at least two (2) metres.", "metre", "2", "1.9"),
        ("A guest must not bring more than 3 dogs.", "dog", "3", "4"),
        ("A rider must not pass within 5 m of a horse.", "m", "6", "5"),
        ("The fee must be no more than $1,500.", "$", "1500", "1501"),
        ("A pilot must not fly a kite above 400 feet.", "foot", "400", "401"),
        ("A pilot must not fly a kite above 400 feet.", "metre", "121", "122"),
        ("A pilot must not loop below an altitude of 1,500 feet.", "foot", "1500", "1499"),
        ("The clerk must keep each record for at least 6 months.", "month", "6", "5"),
        ("A player may hold no more than seven cards.", "card", "7", "8"),
        ("A parcel must weigh 2.5 kg or less.", "kg", "2.5", "2.6"),
        ("The clerk must file the form within 10 days of receipt.", "day", "10", "11"),
        ("The clerk must file the form no later than 10 days before the hearing.", "day", "11", "9"),
        ("A candidate may not reapply for 14 days after a failure.", "day", "15", "13"),
    ],
)
def test_limits_and_their_boundaries(text, unit, complies, violates):
    norm = only(text)
    verdicts = [evaluate(norm, {"act_1": Quantity(value=Decimal(v), unit=unit)}).verdict for v in (complies, violates)]
    assert verdicts == ["complies", "violates"]


@pytest.mark.parametrize(
    "text",
    [
        "An owner must register a drone of more than 250 grams.",
        "A worker must wear a harness at heights of at least 2 metres.",
        "A driver must report any delay lasting at least 2 hours.",
        "A rider must not pass within 5 m of a horse or a mule.",
        "Workers must wear helmets within 10 metres of the crane.",
        "Members must report gifts worth at least $50.",
        "A pilot must not drink within 8 hours of a flight.",
        "Candidates must register within 30 days of the election.",
        "The clerk must keep at least one copy.",
        "A diver must not dive below a depth of 30 metres.",
        "Workers must not lift loads above 25 kg.",
        "The alarm must be audible at least 10 metres away.",
    ],
)
def test_a_number_that_does_not_settle_the_sentence_is_not_varied(text):
    assert only(text).facts[0].measure is None


def test_a_when_after_a_preposition_is_no_condition():
    norm = only("The record must be kept for a year from when the work is done.")
    assert [fact.denied for fact in norm.facts] == ["The record is not kept for a year from when the work is done."]


def test_any_of_several_agrees_with_its_verb():
    assert only("A guard must act if any of the lamps are dark.").facts[1].affirmed == "Some of the lamps are dark."


def test_a_list_of_exceptions_keeps_its_and_and_its_or():
    norm = only(CROSSING)
    act, dry, chains, permit, warden = (fact.name for fact in norm.facts)
    none = {act: True, dry: False, chains: False, permit: False, warden: False}
    assert evaluate(norm, none).verdict == "violates"
    assert evaluate(norm, none | {chains: True}).verdict == "violates"
    assert evaluate(norm, none | {chains: True, permit: True}).verdict == "complies"
    assert evaluate(norm, none | {warden: True}).clause == "unless"
    del none[warden]
    assert evaluate(norm, none).missing == (f"rule_1_1__{warden}",)


def test_each_fact_keeps_its_span_and_its_clause():
    source = rule(CROSSING)
    fact = only(CROSSING).facts[3]
    assert source.text[fact.span.start : fact.span.end] == "the driver holds a permit"
    assert (fact.citation, fact.span.page) == ("Rule 1(b)", 1)


def test_a_lead_in_gives_each_item_its_modal_and_its_condition():
    first, second = norms("If the hall is full, a steward must:\n  (a) Open the doors; and\n  (b) Call the manager.")
    assert [fact.affirmed for fact in second.facts] == ["The hall is full.", "A steward calls the manager."]
    assert (first.citation, second.citation) == ("Rule 1(a)", "Rule 1(b)")
    assert evaluate(second, {"condition_1": False, "act_1": False}).verdict == "complies"


@pytest.mark.parametrize(
    "text",
    [
        "A guest must:\n  (a) Show a ticket; or\n  (b) Pay the fee.",
        "A guest must show one of the following:\n  (a) A ticket; or\n  (b) A pass.",
    ],
)
def test_one_of_several_alternative_duties_is_enough(text):
    norm = only(text)
    assert evaluate(norm, {"act_1": False, "act_2": True}).verdict == "complies"
    assert evaluate(norm, {"act_1": False, "act_2": False}).verdict == "violates"


def test_only_if_forbids_the_act_without_its_condition():
    norm = only("A member may bring a dog only if the dog is on a lead.")
    assert evaluate(norm, {"act_1": True, "exception_1": False}).verdict == "violates"


@pytest.mark.parametrize(
    "text",
    [
        "Subject to approval, a guest must pay the fee.",
        "A guest must pay the fee if possible.",
        "A guest must pay the fee, but only on weekdays.",
        "A guest must only use the side door.",
        "This person must sign the book.",
        "The notice says that a guest must pay.",
        "The notice shall be deemed served.",
        "The mayor shall have power to sign.",
        "Parking may not be available.",
        "A diver must not fly for at least 24 hours after a dive.",
        "A driver must:\n  (a) Stop at the line; or\n  (b) If the road is clear, proceed slowly.",
        "A member must pay dues only if the member is employed.",
        "A person must be at least 18 years old to vote.",
        "A driver must not:\n  (a) Drink alcohol; and\n  (b) Drive a cart.",
        "The inspector must assess if the robot is safe.",
        "The robot waits in the hall. The door must be opened for it.",
        "The package may not arrive on time.",
        "The tenant shall not be obliged to repaint.",
        "The lease shall terminate if the tenant dies.",
        'The term "vehicle" shall include a cart.',
        "Someone must stay with the robot.",
        "The tenant must pay on time or the landlord will end the lease.",
        "The robot waits outside. When the door opens, it must enter the hall.",
        "At noon, " * 40 + "it must rain.",
        "If a guest brings dogs, they must be leashed.",
        "If an owner has a dog, it must be leashed.",
        "Gates must be shut where possible.",
        "Gates must be shut as far as possible.",
        "A key is required to open the door.",
        "Smoking and drinking are prohibited.",
        "Only the home team may use the net.",
        "The distance must be found and the sights set accordingly.",
        "In order for a goal to count, the ball must cross the line.",
        "Sites that suit a camp will not often be free and order must be given up.",
        "The line is thin. When this is impracticable, the guard must wait.",
        "The operator must not run the pump until it is dry.",
        "A guest must not leave the gate open until noon.",
        "No guest is required to work on Sundays.",
        "Players may wear glasses. They must be made of plastic.",
        "If the referee cautions a player, he must leave the field.",
        "A worker must not use a ladder unless inspected.",
        "A player must draw a card unless the deck is empty, in which case the turn ends.",
        "The tenant must pay a fee if the rent is late, and notify the landlord.",
        "No person shall:\n  (a) Light a fire; or\n  (b) Pitch a tent, except in a campsite.",
        "A permit must be revoked if:\n  (a) The holder dies;\n  (b) The town is flooded; and\n  (c) A fee is unpaid.",
        "The higher card shall win the trick.",
        "The chair shall have a casting vote.",
        "For a goal to count, the ball must cross the line.",
        "The symptoms may appear only after several days.",
        "Do not worry if the light flashes.",
        "Clothing with slogans is prohibited.",
        "The ball must have crossed the line.",
        "A pilot may dim, but may not extinguish, the light if the pilot finds it safe.",
        "A pilot must land if the pilot finds that, because of fog, it is unsafe to fly.",
        "A guest must ordinarily pay the fee.",
        "Order must be kept if success is to be expected.",
        "The clerk must check if the door is locked.",
        "To be eligible, a guest must hold a ticket.",
        "A guest must not enter unless:\n  (a) The gate is open;\n  (b) The lamp is lit.",
        "A guest must not enter unless:\n  (a) The gate is open; and\n  (b) The lamp is lit; or\n  (c) It is noon.",
        "A guest must show a ticket upon a request from:\n  (a) A warden; or\n  (b) A guard.",
        "An owner must register a drone that:\n  (a) Has a camera; and\n  (b) Is flown outdoors.",
        "No person may:\n  (a) Fish; or\n  (b) Swim,\nunless the warden agrees.",
    ],
)
def test_a_sentence_that_is_not_understood_whole_is_skipped_with_a_reason(text):
    extraction = extract_norms([rule(text)])
    assert extraction.norms == ()
    assert extraction.skipped[0].reason


@pytest.mark.parametrize("text", ["A guest should pay the fee.", "A guest may swim.", "The fee is due in May."])
def test_advice_and_permission_are_not_duties(text):
    assert norms(text) == ()


def test_norms_survive_rules_yaml():
    rules = [rule(CROSSING), rule("The fee must be no more than $1,500.50.", "Rule 2")]
    original = understand(rules, "en").entries
    assert len(original.rules) == 2
    again = read_entries(original.text(), "rules.yaml")
    assert (again.rules, again.spec.variables) == (original.rules, original.spec.variables)


VOCABULARY = (
    "a the no any all person guests must may not shall unless if when only be is has carry run within at least more "
    "than exceed 3 one metres of that and or , : ( ) . to except as provided authorized by for after \n(a) \n__(1)"
)


@given(
    st.lists(st.sampled_from(VOCABULARY.split(" ")), min_size=1, max_size=14),
    st.sampled_from(["", "A guest must ", "No person may run unless "]),
)
def test_any_words_give_a_norm_or_a_skip_and_never_a_crash(words, opening):
    source = rule(f"{opening}{' '.join(words)} x.".replace("__", "  "))
    extraction = extract_norms([source])
    for norm in extraction.norms:
        assert all(one.answer["verdict"] != other.answer["verdict"] for one, other in twins(norm, 4))
    assert all(0 <= skipped.span.start < skipped.span.end <= len(source.text) for skipped in extraction.skipped)


@pytest.mark.parametrize(
    "text",
    [
        "The umpire shall call and signal Dead ball as soon as the ball is lost.",
        "The umpire shall call and signal Wide ball provided the ball is out of reach.",
        "The umpire shall call and shall signal Wide.",
        "The clerk must sign and date forms that are complete.",
        "The guard must promptly stop and search carts which carry hay.",
    ],
)
def test_two_verbs_that_share_an_object_are_never_cut_apart(text):
    assert not [norm.passage for norm in norms(text) if " and " not in norm.passage]


@pytest.mark.parametrize(
    "text",
    [
        "A batter shall not practise on the pitch and shall not bowl on the square, other than on match days.",
        "A player shall not touch the ball or leave the field other than with the consent of the umpire.",
        "A fielder shall not wear gloves, other than the wicket-keeper.",
        "A driver must lock the gate, other than on Sundays.",
        "A driver must stop the engine before leaving the car other than at a gate.",
    ],
)
def test_other_than_that_may_belong_to_another_act_is_skipped(text):
    extraction = extract_norms([rule(text)])
    assert extraction.skipped
    assert not extraction.norms


def test_other_than_with_one_act_to_belong_to_is_read():
    assert only("A bowler shall not polish the ball other than with a towel.").modality == "must not"
