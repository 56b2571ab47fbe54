import random
from difflib import SequenceMatcher

import pytest

from gymc.scorers.games.alphabet_scorer import of_reference

NEW = " // new name!"
REFERENCES = [["EnginDurgun"], ["DenizCakir" + NEW, "EnginDurgun"], ["NurtenAkman" + NEW, "DenizCakir", "EnginDurgun"]]
APPENDED = [
    ["EnginDurgun"],
    ["EnginDurgun", "DenizCakir" + NEW],
    ["EnginDurgun", "DenizCakir" + NEW, "NurtenAkman" + NEW],
]


def tagged(lists):
    tags = ["alphabetical_sorted"] + ["combined_alphabetical_sorted"] * len(lists)
    return ["\n".join([f"<{tag}>", *names, f"</{tag}>"]) for tag, names in zip(tags, lists, strict=False)]


def test_the_golden_case():
    published = {"references": REFERENCES, "similarity_power": 8, "power_per_turn": False}
    assert round(of_reference(published, tagged(APPENDED)).reward, 6) == 0.058921
    by_default = (1 + 0.657143**4 + 0.448598**4) / 3
    assert of_reference(REFERENCES, tagged(APPENDED)).reward == pytest.approx(by_default, abs=1e-6)


@pytest.mark.parametrize(
    "reference",
    [REFERENCES, ["\n".join(names) for names in REFERENCES], tagged(REFERENCES), "".join(tagged(REFERENCES))],
)
def test_every_form_of_a_reference(reference):
    assert of_reference(reference, tagged(REFERENCES)).reward == 1
    assert of_reference(reference, "\n".join(tagged(REFERENCES))).reward == 1
    assert of_reference(reference, tagged(REFERENCES)[:2]).reward == pytest.approx(2 / 3)


def test_a_plain_list_of_names_with_one_reply_is_one_turn():
    names = ["AdaRoe", "BoLee", "CyOrr"]
    assert [of_reference(names, response).reward for response in (tagged([names]), tagged([names])[0])] == [1, 1]


def test_case_spaces_and_thinking_do_not_matter():
    reply = (
        "<think><alphabetical_sorted>x</alphabetical_sorted></think>So: " + tagged([["  ADAROE ", "", "bolee\r"]])[0]
    )
    assert of_reference("AdaRoe\nBoLee", reply).reward == 1


def test_a_turn_with_no_tag_or_the_wrong_one_is_0():
    first = tagged(REFERENCES)[0]
    score = of_reference(REFERENCES, [first, first, "\n".join(REFERENCES[2])])
    assert (score.reward, score.parts["parsed"]) == (pytest.approx(1 / 3), 0)


def test_several_lists_count_only_if_each_improves():
    right, wrong = tagged([["AdaRoe", "BoLee"]])[0], tagged([["BoLee", "AdaRoe"]])[0]
    assert [of_reference(["AdaRoe\nBoLee"], [text]).reward for text in (wrong + right, right + wrong)] == [1, 0]


def test_a_long_list_is_not_wrecked_by_autojunk():
    rng = random.Random(0)
    names = sorted("".join(rng.choices("aeinorst", k=12)) for _ in range(25))
    swapped = [names[1], names[0], *names[2:]]
    assert SequenceMatcher(None, "\n".join(swapped), "\n".join(names)).ratio() < 0.1
    assert of_reference([names], tagged([swapped])).parts["similarity"] > 0.95


@pytest.mark.parametrize("reference", [[], 3, [3], [""], {"references": ["A"], "similarity_power": "8"}])
def test_a_bad_reference_is_refused(reference):
    with pytest.raises(ValueError, match="must be"):
        of_reference(reference, [""])
