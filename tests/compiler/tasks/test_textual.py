import re
from collections import Counter

import pytest

import gymc
from gymc.compiler.extraction.extract import extract_norms
from gymc.compiler.pipeline import compile_rulebook
from gymc.config import BuildConfig
from gymc.scorers.registry import score
from gymc.types.norm import Phrase
from tests.provisions import drafts, rule, rulebook

STEPS = """
After a capsize, the crew takes these steps in the following order:
  (a) Count everyone in the water;
  (b) Release the mainsheet;
  (c) Stand on the centreboard; and
  (d) Bail out the cockpit.
"""
ENTRIES = {
    "Batten": "A thin strip that stiffens a sail, so that the batten holds its curve.",
    "Bilge": "The lowest inner part of a hull, where water collects.",
    "Cleat": "A fitting with two horns round which a rope is made fast.",
    "Fender": "A cushion hung over the side against knocks.",
    "Halyard": "A line used for hoisting canvas up the mast.",
    "Keel": "The fin beneath a boat that resists sideways drift.",
    "Painter": "A short rope at the bow for tying up.",
    "Tiller": "The lever by which the rudder is turned.",
    "Transom": "The flat surface that forms the stern.",
    "Thwart": "A seat that runs across an open dinghy.",
}


def tasks_of(rules, family, language="en", **settings):
    splits = compile_rulebook(rulebook(rules, language), BuildConfig(**settings)).splits
    return [task for tasks in splits.values() for task in tasks if task.family == family]


def options_of(task):
    return dict(re.findall(r"^([A-F])\. (.+)$", task.prompt[0].content, re.MULTILINE))


def test_order_shuffles_the_items_and_hides_what_tells_their_place():
    (task,) = tasks_of([rule(STEPS)], "order", book="closed")
    assert [options_of(task)[letter] for letter in task.reference_response.split(", ")] == [
        "Count everyone in the water",
        "Release the mainsheet",
        "Stand on the centreboard",
        "Bail out the cockpit",
    ]
    assert task.reference_response != "A, B, C, D"
    assert "the order in which the rule gives them" in task.prompt[0].content


def test_a_list_of_numbered_rules_is_one_order_task():
    items = ["the line is crossed;", "the disc is dropped; or", "the count reaches ten."]
    rules = [rule("Play stops when:", "4"), *(rule(item, f"4.{n}", parent="4") for n, item in enumerate(items, 1))]
    (task,) = tasks_of(rules, "order", transfer_share=0)
    assert task.applicable_rules == ("4", "4.1", "4.2", "4.3")


def test_the_next_step_is_asked_only_where_the_rule_sets_an_order():
    tasks = {task.scenario: task for task in tasks_of([rule(STEPS)], "procedure")}
    task = tasks["Which step does Rule 1 give straight after “Release the mainsheet”?"]
    assert task.reference_response == "Stand on the centreboard."
    assert score(task, STEPS).reward <= 0.2
    assert not tasks_of([rule(STEPS.replace("takes these steps in the following order", "can"))], "procedure")


def procedures(text, subject, conduct):
    source = rule(text)
    norm = next(norm for norm in extract_norms([source]).norms if conduct in norm.passage)
    phrases = {"subject": Phrase(text=subject, span=norm.spans[0]), "conduct": Phrase(text=conduct, span=norm.spans[0])}
    return drafts(norm.model_copy(update=phrases), "procedure", source)


HULL = """
(a) Before each outing, the helm must inspect the hull for cracks.
(b) If a club boat is damaged, the helm must tie a red tag to the bow.
(c) The steward must record every repair in the ledger of the boathouse.
"""


def test_a_procedure_tells_the_situation_and_cannot_be_won_by_quoting():
    (draft,) = procedures(HULL, "The helm", "tie a red tag to the bow")
    (task,) = draft.tasks
    assert task.scenario == "A club boat is damaged. What does Rule 1(b) require of the helm in this situation?"
    assert task.reference_response == "The helm must tie a red tag to the bow."
    (draft,) = procedures(HULL, "The helm", "inspect the hull for cracks")
    assert draft.tasks[0].scenario == "What does Rule 1(a) require of the helm before each outing?"


def test_no_procedure_is_asked_where_the_duty_is_not_singled_out_or_not_whole():
    two = "If a boat is damaged, the helm must tie a red tag to the bow. The helm must also warn the steward."
    assert not procedures(two, "The helm", "tie a red tag to the bow")
    assert not procedures(HULL, "The helm", "tie a red tag")
    assert not procedures(HULL, "The steward", "record every repair in the ledger of the boathouse")


@pytest.mark.parametrize(
    "text",
    [
        "# Words for sailors\n\n" + "".join(f"## {term}\n\n{meaning}\n\n" for term, meaning in ENTRIES.items()),
        "# Sailing\n\n## Glossary\n\n" + "".join(f"**{term}**: {meaning}\n\n" for term, meaning in ENTRIES.items()),
        "# Sailing\n\n## Terms\n\n" + "".join(f"- {term} — {meaning}\n" for term, meaning in ENTRIES.items()),
        "# A dictionary\n\n" + "".join(f"### {n}. {t}\n\n{m}\n\n" for n, (t, m) in enumerate(ENTRIES.items(), 1)),
    ],
)
def test_a_glossary_gives_a_definition_task_for_each_term(text, tmp_path):
    (tmp_path / "words.md").write_text(text, "utf-8")
    gym = gymc.build(tmp_path / "words.md", tmp_path / "gym", BuildConfig(transfer_share=0))
    tasks = [task for task in gym.tasks_by_id.values() if task.family == "definition"]
    assert sorted(task.scenario for task in tasks) == sorted(ENTRIES)
    for task in tasks:
        options = options_of(task)
        assert options[task.reference_response] == ENTRIES[task.scenario].replace("batten", "____").rstrip(".")
        assert task.scenario.lower() not in " ".join(options.values()).lower()
        assert tuple(options) == task.choices


def test_a_rule_of_definitions_gives_their_tasks(gym):
    tasks = {task.scenario: task for task in gym.tasks_by_id.values() if task.family == "definition"}
    assert options_of(tasks["Helm"])[tasks["Helm"].reference_response].startswith("The person who steers a boat")


def test_rules_without_titles_are_located_by_their_first_words():
    places = ["stable", "orchard", "cellar", "granary", "dairy", "smithy"]
    first = "The {0} stands at the far end of the yard beside gate {1}."
    rules = [
        rule(f"{first.format(place, n + 10)} Visitors reach the {place} along path {n + 20} in dry weather.", str(n))
        for n, place in enumerate(places, 1)
    ]
    tasks = tasks_of(rules, "locate", mix="locate", transfer_share=0)
    assert len(tasks) == len(places)
    for task in tasks:
        place = re.search(r"reach the (\w+)", task.scenario)[1]
        assert f"\n{task.reference_response} (begins “The {place} stands" in task.prompt[0].content


def test_an_altered_quotation_differs_by_one_word_and_keeps_its_grammar():
    rules = [
        rule(f"No person may leave between {n} carts and 1 wagon on the {place} after dusk.", f"Rule {n}")
        for n, place in enumerate(["bridge", "road", "quay", "pier", "lane", "track"], 2)
    ]
    for seed in range(5):
        tasks = {task.task_id: task for task in tasks_of(rules, "altered", mix="altered", seed=seed)}
        assert Counter(task.reference_response for task in tasks.values()) == {"exact": 6, "altered": 6}
        for task in tasks.values():
            assert re.fullmatch(r"No person may leave between ([2-9]|1\d) carts and 1 wagon .*", task.scenario)
            assert (
                sum(a != b for a, b in zip(task.scenario.split(), tasks[task.twin].scenario.split(), strict=True)) == 1
            )


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["Reserved for staff.", "Reserved for staff.", "Halt!", "See 4."]),
        ("ja", ["来訪者は門を閉めなければならない。", "夜間は火を使ってはならない。"]),
    ],
)
def test_every_rule_with_a_sentence_has_a_task(language, texts):
    rules = [rule(text, f"Rule {n}") for n, text in enumerate(texts, 1)]
    assert compile_rulebook(rulebook(rules, language), BuildConfig()).audit.coverage.rules_without_tasks == ()


@pytest.mark.parametrize(
    "flawed",
    [
        "Class of vessel | Length overall | Crew on board | Fee for each season",
        "Dinghy and tender class 12 14 16 18 20 keelboat class 22 24 26 28 30",
        "Anchoring in the fairway and near the moorings, 12, 45-47",
        "Anchoring in the fairway and near the moorings . . . . . . 12",
        "The warden keeps " + "the oars, the sails and the charts, " * 14 + "in the shed.",
    ],
)
def test_debris_and_cut_sentences_give_way_to_a_whole_sentence(flawed):
    whole = "The gate of the yard closes at 10 in the evening, and opens again at dawn."
    for seed in range(3):
        splits = compile_rulebook(rulebook([rule(f"{flawed}\n{whole}")]), BuildConfig(seed=seed)).splits
        assert {task.spans[0].start for tasks in splits.values() for task in tasks} == {len(flawed) + 1}
    assert compile_rulebook(rulebook([rule(flawed)]), BuildConfig()).splits["train"]


def test_no_wrong_meaning_has_a_blank_for_the_term_that_is_asked(tmp_path):
    entries = ENTRIES | {"Bow": "The front of a vessel.", "Stern": "The after end of any craft."}
    (tmp_path / "words.md").write_text("# Glossary\n\n" + "".join(f"## {t}\n\n{m}\n\n" for t, m in entries.items()))
    for seed in range(4):
        config = BuildConfig(seed=seed, transfer_share=0, mix="definition")
        tasks = gymc.build(tmp_path / "words.md", tmp_path / "gym", config).tasks_by_id.values()
        offered = {task.scenario: " ".join(options_of(task).values()) for task in tasks}
        assert "tying up" not in offered["Bow"]
        assert "flat surface" not in offered["Stern"]


def test_no_heading_gives_a_passage_its_place():
    places = ["Stable", "Orchard", "Cellar", "Granary", "Dairy"]
    text = "Visitors reach it along path {} in dry weather, and never after dusk."
    rules = [rule(text.format(n + 20), f"Rule {n}", place) for n, place in enumerate(places, 1)]
    rules += [rule("Reserved.", f"Rule {n}", f"Part {n}") for n in range(6, 12)]
    rules += [rule("The hay loft is swept on the first morning of every month.", "Rule 12", "Hay loft")]
    tasks = tasks_of(rules, "locate", mix="locate", transfer_share=0)
    assert {task.reference_response for task in tasks} == {f"Rule {n}" for n in range(1, 6)}
    assert not any("Part" in task.prompt[0].content for task in tasks)
