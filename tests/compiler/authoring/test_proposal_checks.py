import json

import pytest

from gymc.compiler.authoring.proposals.norms import Proposal, norm_of
from gymc.compiler.authoring.proposals.replies import RefusedError, parsed
from gymc.compiler.authoring.proposals.skipped_sentences import SkippedSentence, candidates
from gymc.compiler.extraction.extract import Skipped
from tests.provisions import evaluate, rule

SENTENCE = "If the tide is falling, a skipper must not moor within 5 metres of the ramp unless the warden is present."


def part(quote, affirmed, denied):
    return {"quote": quote, "affirmed": affirmed, "denied": denied}


TIDE = part("the tide is falling", "The tide is falling.", "The tide is not falling.")
WARDEN = part("the warden is present", "The warden is present.", "The warden is not present.")
MOOR = part(
    "moor within 5 metres of the ramp",
    "A skipper moors within 5 metres of the ramp.",
    "A skipper does not moor within 5 metres of the ramp.",
)
GOOD = {"subject": "a skipper", "act": MOOR, "conditions": [TIDE], "exceptions": [WARDEN]}


def proposed(reply, sentence=SENTENCE):
    text = reply if isinstance(reply, str) else json.dumps(reply)
    return norm_of(SkippedSentence("Rule 1#model-1", rule(sentence), "", 0, sentence), parsed(Proposal, text))


def test_the_logic_comes_from_the_sentence_and_every_part_has_its_span():
    norm = proposed(f"<think>{{hm}}</think>Here it is:\n```json\n{json.dumps(GOOD)}\n```")
    assert [SENTENCE[fact.span.start : fact.span.end] for fact in norm.facts] == [
        p["quote"] for p in (TIDE, MOOR, WARDEN)
    ]
    breach = {"condition_1": True, "act_1": True, "exception_1": False}
    assert evaluate(norm, breach).verdict == "violates"
    assert {evaluate(norm, breach | {name: not value}).verdict for name, value in breach.items()} == {"complies"}


@pytest.mark.parametrize(("word", "verdict"), [("and", "complies"), ("or", "violates")])
def test_the_word_between_two_conditions_decides_how_they_combine(word, verdict):
    sentence = f"If the tide is falling {word} the warden is present, no skipper may {MOOR['quote']}."
    norm = proposed({"subject": "skipper", "act": MOOR, "conditions": [WARDEN, TIDE]}, sentence)
    assert evaluate(norm, {"condition_1": True, "condition_2": False, "act_1": True}).verdict == verdict


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ('{"subject": "a skipper", "act": ', "not valid JSON"),
        ("I cannot help with that.", "not valid JSON"),
        ({"abstain": True}, "abstained"),
        (GOOD | {"verdict": "complies"}, "schema"),
        (GOOD | {"exceptions": []}, "do not cover"),
        (GOOD | {"exceptions": [TIDE], "conditions": [WARDEN]}, "those roles"),
        (GOOD | {"subject": "a captain"}, "not words of the sentence"),
        (GOOD | {"exceptions": [], "act": MOOR | {"quote": f"{MOOR['quote']} unless {WARDEN['quote']}"}}, "hides"),
        (GOOD | {"act": MOOR | {"affirmed": MOOR["affirmed"].replace("5", "6")}}, "not in the words"),
        (GOOD | {"act": MOOR | {"affirmed": MOOR["affirmed"].replace("within", "beyond")}}, "not in the words"),
        (GOOD | {"act": part(MOOR["quote"], MOOR["denied"], MOOR["affirmed"])}, "affirmed and denied"),
        (GOOD | {"act": MOOR | {"denied": MOOR["affirmed"].replace("of the", "not of the")}}, "affirmed and denied"),
        (GOOD | {"conditions": [TIDE | {"affirmed": "The tide is <falling>."}]}, "plain sentence"),
    ],
)
def test_an_unfaithful_norm_is_refused(reply, reason):
    with pytest.raises(RefusedError, match=reason):
        proposed(reply)


@pytest.mark.parametrize(
    ("text", "reason", "sent"),
    [
        ("A guest must close the gate. The yard is large.", "is odd", True),
        ("A guest must close the gate. However, a child need not.", "is odd", False),
        ("A guest must close the gate. A keeper may leave it open.", "is odd", False),
        ("A guest must close the gate.", "Rule 2 may make an exception to it", False),
        ("A guest must:\n  (a) close the gate.", "is odd", False),
    ],
)
def test_a_sentence_that_other_words_may_qualify_is_never_sent(text, reason, sent):
    source = rule(text)
    skipped = Skipped(rule=source.id, span=source.span(0, 12), text=text, reason=reason)
    assert bool(list(candidates([source], [skipped]))) == sent
