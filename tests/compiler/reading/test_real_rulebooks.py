"""The reader against eight real rulebooks with model-labelled truth, which are kept beside the repository."""

import functools
import json
import runpy
from pathlib import Path

import pytest

from gymc.compiler.reading import read_rulebook
from gymc.compiler.reading.ocr import engine
from tests.compiler.reading.views import assert_well_formed, paths

SHARED = Path(__file__).resolve().parents[4] / "shared"
BOOKS = sorted(path.parent.name for path in SHARED.glob("rulebooks/*/truth.json"))

pytestmark = pytest.mark.skipif(not BOOKS, reason="../shared/rulebooks is absent")


@functools.cache
def scored(name):
    folder = SHARED / "rulebooks" / name
    truth = json.loads((folder / "truth.json").read_text("utf-8"))
    if "scanned" in truth["layout"] and not engine.is_installed():
        pytest.skip("the ocr extra is not installed")
    book = read_rulebook(list(folder.glob("source.*")))
    return book, score(truth, book)


def score(truth, book):
    tool = runpy.run_path(str(SHARED / "tools" / "rulebook_score.py"))
    return tool["score"](truth, [rule.model_dump() for rule in book.rules])


@pytest.mark.parametrize("name", BOOKS)
def test_recall_and_precision(name):
    book, result = scored(name)
    print(f"{name}: recall {result.recall:.3f}, precision {result.precision:.3f}, failed spots {result.failed_spots}")
    assert result.recall >= 0.97, result.missing
    assert result.precision >= 0.97, result.extra
    assert_well_formed(book)


def test_nine_in_ten_spot_checks_hold():
    results = [scored(name)[1] for name in BOOKS]
    assert sum(len(result.failed_spots) for result in results) <= 0.1 * sum(result.spots for result in results)


def test_the_drone_rules_have_their_clauses_and_no_heads_or_notes():
    rules = {rule.id: rule for rule in scored("faa-14cfr107")[0].rules}
    assert paths(rules["§ 107.51"]) == ["", "(a)", "(b)", "(b)(1)", "(b)(2)", "(c)", "(d)", "(d)(1)", "(d)(2)"]
    assert paths(rules["§ 107.73"]) == ["", *(f"({letter})" for letter in "abcdefghijklm")]
    assert not [rule.id for rule in rules.values() if "[" in rule.text or "14 CFR" in rule.text or not rule.title]


def test_the_gdpr_is_read_by_its_articles():
    truth = json.loads((SHARED / "policies" / "eu-gdpr.truth.json").read_text("utf-8"))
    book = read_rulebook([SHARED / "policies" / "eu-gdpr.pdf"])
    result = score(truth, book)
    print(f"eu-gdpr: recall {result.recall:.3f}, precision {result.precision:.3f}, failed spots {result.failed_spots}")
    assert [rule.id for rule in book.rules] == truth["rule_ids"]
    assert paths(book.rules[2]) == ["(1)", "(2)", "(2)(a)", "(2)(b)", "(3)"]


def test_the_bill_is_read_by_its_sections_without_its_line_numbers():
    book = read_rulebook([SHARED / "policies" / "us-bill.pdf"])
    assert [rule.id for rule in book.rules] == ["SECTION 1", *(f"SEC. {n}" for n in range(2, 13))]
    assert book.rules[0].text == "This Act may be cited as the ‘‘Equality Act’’."
    assert "basis of the sex, sexual orientation, gender identity, or pregnancy, childbirth" in book.rules[1].text
