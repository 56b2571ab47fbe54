from pathlib import Path

import pytest

import gymc
from gymc.compiler.pipeline import compile_rulebook
from gymc.config import BuildConfig
from tests.provisions import rule, rulebook

BOAT_CLUB = Path(__file__).parents[2] / "examples" / "boat-club.md"


def test_a_small_count_is_spread_over_few_enough_rules_to_have_a_holdout(tmp_path):
    counts = gymc.build(BOAT_CLUB, tmp_path / "gym", BuildConfig(tasks=30, mix="verdict")).manifest.counts
    assert counts.tasks == 30
    assert counts.splits["holdout"] >= 4
    assert counts.splits["transfer"]


@pytest.mark.parametrize("seed", range(6))
def test_a_small_book_has_a_holdout_however_the_lots_fall(seed):
    text = "A member of the club must lock the {} door of the boathouse before leaving the premises at night."
    rules = [rule(text.format(side), f"Rule {n}") for n, side in enumerate(["north", "south", "east"], 1)]
    assert compile_rulebook(rulebook(rules), BuildConfig(seed=seed)).splits["holdout"]


def test_an_empty_holdout_is_warned_of():
    compiled = compile_rulebook(rulebook([rule("Il est interdit de courir.")], "fr"), BuildConfig())
    assert not compiled.splits["holdout"]
    assert any("holdout is empty" in warning for warning in compiled.audit.warnings)


def test_the_count_is_met_though_copying_wins_some_tasks(tmp_path):
    line = "{0}. The gate to field {1} is painted afresh in the spring, once in {2} weeks.\n"
    (tmp_path / "yard.md").write_text(
        "# Yard\n\n" + "".join(line.format(n, n + 30, n + 60) for n in range(1, 13)), "utf-8"
    )
    settings = {"mix": "cloze", "instruction": "You look after fields 31, 32, 33, 34 and 35."}
    everything = gymc.build(tmp_path / "yard.md", tmp_path / "all", BuildConfig(**settings))
    assert gymc.audit(everything).dropped == {"cloze": 5}
    gym = gymc.build(tmp_path / "yard.md", tmp_path / "gym", BuildConfig(tasks=7, **settings))
    assert gym.manifest.counts.tasks == 7


@pytest.mark.parametrize("seed", range(4))
def test_rules_that_differ_only_by_a_number_still_give_tasks_to_train_on(seed):
    text = "La porte du champ {} est repeinte au printemps de chaque année."
    rules = [rule(text.format(n + 30), f"Article {n}") for n in (1, 2, 3)]
    compiled = compile_rulebook(rulebook(rules, "fr"), BuildConfig(seed=seed, mix="cloze"))
    assert len(compiled.splits["train"]) == 3
    assert "No rule is in transfer" in compiled.audit.warnings[0]
