import json

import pytest

from gymc import score
from gymc.scorers.reading import TaskRow
from gymc.scorers.registry import SCORERS
from gymc.scorers.short_answer import is_short
from tests.conftest import ROOT

EXAMS = ROOT.parent / "shared/exams"
PASSAGE = "A mast of more than 200 feet must be registered with the harbour master before it is raised."


def question(text, options=(), choices=()):
    listed = "".join(f"\n{letter}. {option}" for letter, option in zip("ABCDEFGH", options, strict=False))
    answer = {"text": text} | ({"options": list(options)} if options else {})
    return TaskRow("question", answer, choices or options, [{"role": "user", "content": f"{PASSAGE}\nWell?{listed}"}])


def winners(response, answers, **fields):
    """The references for which the response earns 1."""
    return [answer for answer in answers if score(question(answer, **fields), response).reward == 1]


def cases(table):
    return [(answer, response) for answer, responses in table.items() for response in responses]


YES_NO = {
    "yes": [
        *("Yes", "**YES.**", "Yes, you may. No fee applies.", "Yes you can", "The answer is yes.", "True"),
        *("Sure! Yes, there is no limit.", "Yes. The date is unknown, but it does not matter.", '{"answer": "yes"}'),
        "Perhaps the exception applies. It does not.\nYes.",
        "Is it a basic fare? No. Is it insured? Yes.\nAnswer: yes",
        "- Basic fare: no\n- Insured: yes\n\nSo yes, you may cancel.",
        "I am not sure whether the fare matters. The rule says that it does not.\n### Answer\nYes",
    ],
    "no": [
        *("No", "no.", "No, a day ticket cannot be returned.", "No - it is too late", "No you cannot", "\\boxed{No}"),
        *("Based on the rule, the answer is **no**.", "Unfortunately, no.", "No, not unless it is insured."),
        "Rule 4 allows 24 hours. It has been 30 hours, and 30 > 24.\nAnswer: No",
    ],
    "unknown": [
        *("Unknown", "I cannot tell without knowing the fare.", "It depends on whether you are insured."),
        *("There is not enough information to say.", "I can't tell if you qualify.", "There is no way to tell."),
        *("Without knowing whether you are insured, I cannot say.", "Unknown: we do not know the fare."),
        "If it is insured, yes. If not, no. We do not know the fare.\nAnswer: unknown",
        "It is unclear whether you are insured.",
    ],
    None: [
        *("", "No idea", "I have no clue.", "No one knows", "I don't know.", "Yes and no", "yes no", "Yes/No"),
        *("Yes. No.", "yes, no, unknown", "Probably yes", "Yes, maybe.", "No?", "Yes if insured, no if not."),
        *("Neither yes nor no", "Not yes", "Yes. Actually, no.", "No. I am not sure.", "Yes. I cannot tell."),
        *("Answer: yes\nAnswer: no", "Nobody", "No. 5 applies", "Yes\nNo\nUnknown\nAnswer: yes", "I guess yes"),
        *("It depends on the circumstances.", "Answer: yes, or perhaps not", "<think>Yes"),
    ],
}


@pytest.mark.parametrize(("answer", "response"), cases(YES_NO))
@pytest.mark.parametrize("choices", [(), ("yes", "no", "unknown")])
def test_yes_no_and_unknown(answer, response, choices):
    assert winners(response, ("yes", "no", "unknown"), choices=choices) == [answer] * bool(answer)


CALLS = ("A foul", "Not a foul", "A foul, unless it is contested", "All these choices are correct")
CHOSEN = {
    CALLS[0]: ["A", "a", "A foul", "A. A foul", "It is a foul.", "foul", "(A)", "A foul (A)", "Answer: A) a foul"],
    CALLS[1]: [
        *("B", "It isn't a foul.", "B. Not a foul. A foul needs contact, and there was none.", "**B** - not a foul"),
        "A. A foul\nB. Not a foul\nC. A foul, unless it is contested\n\nThe correct answer is B.",
        "Answer: B\n\nA. A foul: this is incorrect, as nobody was touched.\nC is wrong too.",
        "Perhaps it is A. There was no contact, though. So the answer is B.",
    ],
    CALLS[2]: ["a foul unless it is contested", "The answer is C: A foul, unless it is contested.", "\\boxed{C}"],
    CALLS[3]: ["D", "All of the above.", "D. All these choices are correct", "A, B and C all hold here.\nAnswer: D"],
    None: [
        *("A B C D", "A or B", "B. A foul", "Answer: A (not a foul)", "Not a foul (A)", "E", "A banana", "Not B"),
        *("A foul. Not a foul.", "Maybe B", "\n".join(CALLS), "B, which is a foul", "B. Or it could be a foul."),
        *("Answer: B\nB is wrong.", "B. On balance it is a foul."),
    ],
}


@pytest.mark.parametrize(("answer", "response"), cases(CHOSEN))
def test_an_option_by_its_letter_its_text_or_both(answer, response):
    assert winners(response, CALLS, options=CALLS) == [answer] * bool(answer)


@pytest.mark.parametrize(
    ("options", "response", "answer"),
    [
        (("50 feet", "200 feet", "1,200 feet"), "It is 200 ft.", "200 feet"),
        (("50 feet", "200 feet", "1,200 feet"), "twelve hundred feet", "1,200 feet"),
        (("50 feet", "200 feet", "1,200 feet"), "200 metres", None),
        (("50 feet", "200 feet", "1,200 feet"), PASSAGE, None),
        (("4", "5", "-5"), "Under Rule 4 it is 5.", "5"),
        (("4", "5", "-5"), "It is -5.", "-5"),
        (("5 mW", "5 MW"), "5 MW", "5 MW"),
        (("Yes", "No"), "No idea", None),
        (("True", "False"), "Yes, that statement is false.", "False"),
        (("True", "False"), "No, you cannot.", "False"),
        (("True", "False"), "A. False", None),
        (("Never", "At night"), "Never mind", None),
        (("Class B", "Class A"), "Class A", "Class A"),
    ],
)
def test_options_that_are_amounts_or_common_words(options, response, answer):
    assert winners(response, options, options=options) == [answer] * bool(answer)


def test_a_letter_names_nothing_where_the_prompt_has_no_letters():
    assert winners("A", ("port", "starboard"), choices=("port", "starboard")) == []
    assert winners("Keep to port.", ("port", "starboard"), choices=("port", "starboard")) == ["port"]


RIGHT = {
    "B": ["b", "The answer is (B).", "B. A rope"],
    "100": ["4 crates x $25 = $100", "So the total is $100 for 4 crates.", "one hundred"],
    "$1,245": [
        "Ticket: $180\nBag 1: $40\nBag 2: $1,025\n**Total: $1,245**",
        "The total is **$1,245**.\n\n- Ticket: $180\n- Bags: $1,065",
        "Therefore, Ada would pay $1,245 in 2015.",
        "".join(f"Bag {n}: 30 x 20 x 10 inches, {n + 40} lbs, fee $20\n" for n in range(60)) + "Answer: $1,245",
    ],
    "the harbour master": [
        *("Harbour master.", "Sure! It is the harbour-master.", "The harbour master is responsible for that."),
        *("You must tell the harbour master.", "Perhaps the owner. It is not.\nAnswer: the harbour master"),
        "The person to ask is the **harbour master**, because she keeps the register.",
    ],
    "Region 2": ["region 2", "The station is in Region 2."],
}
WRONG = {
    "A": ["A B C D", "a banana", "A banana", "B"],
    "100": ["$100 or $200", "1000", "100 200", "So 50, 100", "more than 100"],
    "$1,245": ["Ticket: $1,245\nBags: $40\nTotal: $1,285", "$1,245\n$1,285", "Option 1: $1,245\nOption 2: $900"],
    "the harbour master": [
        *("The owner", "Not the harbour master", "The owner or the harbour master", "owner, harbour master", PASSAGE),
        *("The deputy harbour master", "Answer: the owner. He may ask the harbour master.", "Maybe the harbour master"),
        "The person to ask is the owner. The person to ask is the harbour master.",
        "The owner decides, though he may ask the harbour master.",
    ],
    "Region 2": ["2 regions", "Region 21", "Region 2.5"],
}


@pytest.mark.parametrize(("answer", "response"), cases(RIGHT))
def test_a_letter_amount_or_phrase_in_other_words(answer, response):
    assert score(question(answer), response).reward == 1


@pytest.mark.parametrize(("answer", "response"), cases(WRONG))
def test_a_wrong_letter_amount_or_phrase(answer, response):
    assert score(question(answer), response).reward == 0


def test_a_row_may_name_its_choice_by_letter_and_must_name_one():
    of_reference = SCORERS["answer"].of_reference
    assert of_reference({"text": "b", "choices": ["red", "green"]}, "It is green.").reward == 1
    with pytest.raises(ValueError, match="not among"):
        of_reference({"text": "blue", "choices": ["red", "green"]}, "blue")


def test_which_references_are_short():
    short = ["Yes.", "cannot be determined", "B", "$1,250", "within 30 days", "the harbour master", "1 March 2025"]
    long = [
        "",
        "Yes, if insured.",
        "You must stop.",
        "Stop the engine and call a warden",
        "船长必须在加油之前关闭发动机并通知港务长",
    ]
    assert [text for text in short + long if is_short(text)] == short


WORDINGS = ("{text}", "**{text}**", "Answer: {text}", "The answer is {text}.", 'Sure! The answer is "{text}".')
WORDINGS += ("Perhaps an exception applies. It does not.\n\n### Final answer\n{text}",)
LETTERED = ("{letter}", "{letter}. {text}", "({letter}) {text}", "The correct option is {letter}: {text}")
LETTERED += ("{text} ({letter})", "**{letter})** {text}\n\nThis follows from the rule.")


@pytest.mark.skipif(not EXAMS.is_dir(), reason="The shared exams are not here.")
@pytest.mark.parametrize("exam", ["sharc", "wfdf-ultimate", "fcc-part97", "sara-tax", "airline-fees"])
def test_on_real_exams_the_right_answer_alone_earns_1(exam):
    rows = [json.loads(line) for line in (EXAMS / exam / "exam.jsonl").read_text(encoding="utf-8").splitlines()]
    keys, misjudged = sorted({row["answer"] for row in rows})[:3], []
    for answer, options in {(row["answer"], tuple(row.get("choices", ()))) for row in rows}:
        task = question(answer, options)
        for letter, text in zip("ABCDEFGH", options or {answer, *keys}, strict=False):
            for wording in WORDINGS + LETTERED * bool(options):
                response = wording.format(letter=letter, text=text)
                if score(task, response).reward != (text == answer):
                    misjudged.append((response, answer))
    assert misjudged == []
