import pytest

from gymc import score
from tests.scorers.tasks import ALTERED, CLOZE, COMPUTE, DEFINITION, GAPPED, LOCATE, ORDER, WORD, compute, task

FIRST = task("definition", "A", DEFINITION.prompt[0]["content"], tuple("ABCD"))
PLAIN = task("locate", "5", "Which?\n\n1 Rest\n5 Drill\n12 Arms", ("1", "5", "12"))
DAYS, DATE = compute("14 days"), compute("2025-03-01")
CHANGED = task("altered", "altered", ALTERED.prompt[0]["content"], ("exact", "altered"))
MARGIN = task("compute", "50 feet", "The limit is 400 feet. The drone flew at 450 feet. By how much was it over?")
LIMIT = task("compute", "400 feet", "The limit is 400 feet, and 450 feet near a mast. What is the limit?")

RIGHT = [
    (CHANGED, ["It is not exact.", "**Altered.** The exact wording is longer.", "It does not match the rule."]),
    (ALTERED, ["Unaltered.", "It has not been altered.", "The quotation matches the rule word for word."]),
    (ALTERED, ["The quotation is identical to the rule."]),
    (CHANGED, ["The quotation is not identical to the rule."]),
    (MARGIN, ["It is 50 feet above the 400-foot limit.", "Answer: 50 ft\nThe drone was flying at 450 feet."]),
    (DEFINITION, ["Option A is unrelated, option C is too narrow. Option B is correct.", "B. C describes a rope."]),
    (DEFINITION, ["Answer: A\nWait, that has an engine.\nAnswer: B", "A: no\nC: no\nSo B."]),
    (ORDER, ["1. C - Engine off\n2. A - Shut the valve\n3. B - Phone", "C, A, B\nC comes first for safety."]),
    (ORDER, ["Given the items A, B, C, the rule lists them as C, A, B.", "A, B, C. Sorry, the right order is C, A, B"]),
    (WORD, ['"Pontoon" fits best.', 'I think it is "pontoon".', "The blank should be filled with: pontoon"]),
    (CLOZE, ["The missing number is 2,000 (feet)."]),
    (LOCATE, ["rule 1.3.", "1.3", "**Rule 1.3** Lights on moored boats at night", "The passage is from Rule 1.3."]),
    (LOCATE, ["Rule 11.3 is about dogs. Rule 1.3 is about lamps.\nAnswer: Rule 1.3", "Rule 1.3, not Rule 11.3"]),
    (PLAIN, ["5", "5. Drill", "Rule 5, which allows 12 days", "1. I read it.\n2. It is on drill.\nAnswer: 5"]),
    (ALTERED, ["Exact.", "The quotation is exact.", "exact, not altered", "Exact: nothing was altered."]),
    (DEFINITION, ["B", "b", "(B)", "B.", "**B**", "Answer: b", "The answer is (b).", "Option B is right"]),
    (DEFINITION, ["B. A place to moor in Class C water.", "A berth is a place to moor, so B.", "B, not A"]),
    (FIRST, ["A", "a", "A. A boat with an engine.", "The answer is A", "A is the meaning."]),
    (ORDER, ["C, A, B", "c,a,b", "CAB", "C → A → B", "C, then A, and finally B.", "1. C\n2. A\n3. B"]),
    (ORDER, ["C. Stop the engine.\nA. Close the valve.\nB. Call a warden.", "The order is: C, A, B."]),
    (ORDER, ["The items are shown as A, B, C here. The engine comes first.\nAnswer: C, A, B"]),
    (CLOZE, ["2,000", "Answer: 2000.", "two thousand", "2,000 feet", "2000 ft", 'The missing number is "2,000".']),
    (WORD, ["Pontoon.", "the pontoon", "The gap needs a place for swimming.\n\npontoon", "pontoon, because of boats"]),
    (WORD, ["The word that fills the gap is:\n**pontoon**", "The missing word is pontoon."]),
    (COMPUTE, ["$1,250.50", "1250.5", "USD 1250.50", "1,250.50 dollars", "125050 cents", "The fee is $1,250.50."]),
    (COMPUTE, ["250 days * $5 + $0.50 = $1,250.50", "$1,250.50, because 250 days cost $5 each", "1.250,50 $"]),
    (COMPUTE, ["The base fee is $1,000. The extra is $250.50. The total is $1,250.50.", "\\boxed{\\$1,250.50}"]),
    (COMPUTE, ["Under Rule 4, for 250 days it comes to $1,250.50.", "$1,250.50 (250 days at $5, and $0.50)"]),
    (DAYS, ["14", "two weeks", "336 hours", "within fourteen (14) days", "14 calendar days", "14 days (2 weeks)"]),
    (DAYS, ["No more than 14 days.", "a 14-day period", "10 days + 4 days = 14 days"]),
    (DATE, ["2025-03-01", "March 1, 2025", "1st March 2025", "It is due 14 days later, on 1 Mar 2025."]),
    (compute("87 knots"), ["100 mph", "87 knots (100 miles per hour)", "161 km/h"]),
    (compute("1.5 hours"), ["90 minutes", "1½ hours", "one and a half hours"]),
    (compute("-5 °C"), ["−5 degrees Celsius", "23 °F"]),
    (compute("£30"), ["30 pounds"]),
    (compute("3 points"), ["3", "three points"]),
    (compute("$0"), ["$0.00", "zero dollars"]),
    (compute("45 minutes"), ["\\boxed{\\tfrac34\\,\\mathrm{h}}", "three quarters of an hour", "$\\boxed{45}$ minutes"]),
    (compute("150 minutes"), ["2 hours and 30 minutes", "two hours and a half", "$2\\frac{1}{2}\\ \\text{hours}$"]),
    (compute("2,400 feet"), ["\\(2{,}400~\\text{ft}\\)", "2\u202f400 feet", "two thousand, four hundred feet", "2.4k"]),
    (compute("2,400 feet"), ["$2.4 \\times 10^{3}$ feet", "\\SI{2400}{ft}"]),
    (compute("-8 °C"), ["minus eight degrees Celsius", "$-8^{\\circ}\\text{C}$", "8 °C below zero"]),
    (DAYS, ["20 days minus 6 days = 14 days", "Perhaps the extension applies. It does not. The period is 14 days."]),
    (DAYS, ["Rule 4 gives 10 days.\nThe boat is 9 m, over 8 m, so add 4 days.\n10 + 4 = 14\nAnswer: 14 days"]),
    (DAYS, ["Step 1 result: 10 days\nExtension: 4 days\n### Final answer\n14 days"]),
    (WORD, ["$\\boxed{pontoon}$", "Certainly! The missing word is **pontoon**. Hope this helps!"]),
    (WORD, ["## Filling the gap\n\npontoon", "**Answer**\npontoon", "The final answer is $\\boxed{\\text{pontoon}}$."]),
]
WRONG = [
    (CHANGED, ["It is not altered.", "not exact, not altered", "It is unchanged, or it was changed."]),
    (MARGIN, ["400 feet or 50 feet", "The margin is now 400 feet. The margin is now 50 feet.", "450 feet\n50 feet"]),
    (LIMIT, ["The limit here is 400 feet. The most allowed is 450 feet."]),
    (DEFINITION, ["Answer: B\nWait, no.\nAnswer: A", "A is correct. B is correct.", "B. C describes it too."]),
    (ORDER, ["1. C - or B\n2. A - Shut it\n3. B - or C", "1. C - maybe\n2. A - Shut it\n3. B - Phone"]),
    (LOCATE, ["Rule 1.3.1", "Rule 11.3", "Rule 1.3, Rule 1.3.1", "Not Rule 1.3", "Rule 1.3 or Rule 2", "1.3?"]),
    (LOCATE, ["Rule 1.3.1 Fuel\nRule 11.3 Dogs\nRule 1.3", "Rule 1.3, Rule 2, Rule 4, Rule 7"]),
    (PLAIN, ["5 days", "15", "1 5 12"]),
    (ALTERED, ["It is not exact", "inexact", "exact altered", "Exact. It is not exact.", "It isn't an exact copy"]),
    (DEFINITION, ["A", "A or B", "B, C", "B. A boat with an engine.", "A place to moor in Class C water.", "Not B"]),
    (FIRST, ["A berth is a place.", "It is a thing.", "See paragraph (a) of the rule."]),
    (ORDER, ["A, B, C", "C, B, A", "C, A", "C, A, B, C", "C, A, B or A, B, C", "C, A, B. B, A, C", "Not C, A, B"]),
    (ORDER, ["Stop the engine. Close the valve. Call a warden."]),
    (CLOZE, ["2,000 500", "12,000", "2,000 metres", "2000 or 500", "500\n2000", GAPPED.replace("____", "2,000")]),
    (WORD, ["pontoons and docks", "not pontoon", "pontoon. It is not pontoon", "dock, pontoon", "pontoon?"]),
    (WORD, ["Answer: pontoon\nAnswer: dock", "pontoon. Or perhaps it is the dock."]),
    (COMPUTE, ["$1,250", "$1,250.51", "€1,250.50", "1,250.50 days", "-$1,250.50", "$1,250.50 or $20", "$20 $1,250.50"]),
    (COMPUTE, ["$1,250.50 + $3", "more than $1,250.50", "The fee is $20. The fee is $1,250.50.", "$1,250.50. 7"]),
    (DAYS, ["14 weeks", "14 business days", "14 or 15 days", "10 to 14 days", "14-21 days", "about half a month"]),
    (DAYS, ["Rule 14", "not 14 days", "14 days, 15 days", "14 furlongs", "14 days (15 days)"]),
    (DATE, ["2025-01-03", "2025-03-02", "20250301", "2025"]),
    (compute("87 knots"), ["87 mph", "101 mph", "88"]),
    (compute("$5"), ["The fee for a late return is $5 for each day."]),
    (compute("3 points"), ["3 days", "3 players"]),
    (DAYS, ["\\boxed{14\\;\\text{weeks}}", "$\\boxed{14}$ kg", "negative fourteen days", "minus 14", "14^{2}"]),
    (DAYS, ["14 days 30", "14 days; 30", "14 days (30)", "14 days and 30", "14 days\n30", "14 days 30 60", "So 7, 14"]),
    (DAYS, ["7 days\n14 days\n21 days\nAnswer: 14 days", "Answer: 14 days. Perhaps not.", "14 and a half days"]),
    (WORD, ["Sure! dock\npontoon", "## pontoon\ndock"]),
]


def cases(table):
    return [pytest.param(one, text, id=f"{one.family} {text}") for one, texts in table for text in texts]


@pytest.mark.parametrize(("one", "response"), cases(RIGHT))
def test_ordinary_variation_earns_everything(one, response):
    assert score(one, response).reward == 1


@pytest.mark.parametrize(("one", "response"), cases(WRONG))
def test_a_wrong_hedged_or_double_answer_earns_nothing(one, response):
    assert score(one, response).reward == 0


def test_format_is_reported_apart_from_correctness():
    assert score(DEFINITION, "A").parts == {"parsed": 1, "correct": 0, "format": 1}
    assert score(DEFINITION, "I pick B.").parts == {"parsed": 1, "correct": 1, "format": 0}


def test_the_instruction_said_back_is_not_read_as_a_word_for_the_gap():
    assert score(WORD, "The gap in this rule is filled by the missing word or number.").parts["parsed"] == 0
