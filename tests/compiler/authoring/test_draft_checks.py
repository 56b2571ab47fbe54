import pytest

from gymc.compiler.authoring.draft_checks import check
from gymc.compiler.authoring.excerpt_draft import ExcerptDraft
from gymc.compiler.authoring.expressions import Names
from gymc.compiler.authoring.fragments import excerpts_of
from gymc.compiler.authoring.second_opinion import Opinions
from gymc.compiler.reading import read_rulebook
from tests.compiler.authoring.scripted_author import BOOK, right_answer, right_draft, yes_no


def excerpts(tmp_path, book=BOOK, words=1500):
    (tmp_path / "book.md").write_text(book, "utf-8")
    rules = read_rulebook([tmp_path / "book.md"]).rules
    return excerpts_of(rules, {rule.id for rule in rules}, words)


@pytest.fixture(scope="module")
def excerpt(tmp_path_factory):
    return excerpts(tmp_path_factory.mktemp("ferry"))[0]


def checked(excerpt, reply, language="en"):
    draft = ExcerptDraft(excerpt)
    assert draft.take(reply, "scripted") == []
    return check(draft, language)


def changed(rule, **changes):
    """The right draft with one rule's keys changed. None removes a key."""
    reply = right_draft()
    index = [each["id"] for each in reply["rules"]].index(rule)
    reply["rules"][index] |= changes
    return reply


def test_a_right_draft_has_no_finding_and_its_cases_have_the_books_answers(excerpt):
    result = checked(excerpt, right_draft())
    assert result.findings == []
    cases = {story: answer for quiz in result.quizzes for story, answer in quiz.cases.items()}
    assert cases == {story: right_answer(story) for story in cases}
    assert {"The bag weighs 20 kg.", "The bag weighs 21 kg."} <= cases.keys()


@pytest.mark.parametrize(
    ("reply", "message", "rule"),
    [
        (changed("dogs", unless="leash"), "Rule dogs, `unless`: `leash` is not a variable", "dogs"),
        (changed("dogs", unless=None), "Variable lead is in no rule", "dogs"),
        (changed("dogs", unless=None), "tests nothing from the exception in [3]", "dogs"),
        (changed("dogs", **{"from": [2]}), "Fragment [3] is not accounted for", "dogs"),
        (changed("dogs", **{"from": [2, 3, 99]}), "`from` must list the numbers", "dogs"),
        (changed("dogs", **{"from": None}), "`from` must list the numbers", "dogs"),
        (changed("dogs", text="Dogs are welcome."), "takes no `text`", "dogs"),
        (changed("dogs", **{"must not": "__import__('os')"}), "is not a variable", "dogs"),
        (changed("refund", when="age <= 48 hours or cancelled"), "uses 48 hours, which its fragments", "refund"),
        (changed("refund", when="age <= 24 kg or cancelled"), "cannot compare", "refund"),
        (changed("refund", otherwise=None), "gives no task", "refund"),
        (changed("bag", tiers=[{"when": "weight > 20 kg", "is": "$5"}, {"is": "$0"}]), "uses its 12", "bag"),
        (changed("bag", question=None), "needs its `question`", "bag"),
    ],
)
def test_a_fault_is_found_and_laid_to_its_rule_alone(excerpt, reply, message, rule):
    findings = checked(excerpt, reply).findings
    assert any(message in finding.message for finding in findings), findings
    assert {name for finding in findings for name in finding.rules} == {rule}


@pytest.mark.parametrize(
    "reply",
    [
        changed("refund", when="age < 24 hours or cancelled"),
        changed("refund", when="age <= 24 hours and cancelled"),
        changed("dogs", unless="not lead"),
        changed("bag", tiers=[{"when": "weight >= 20 kg", "is": "$12"}, {"is": "$5"}]),
    ],
)
def test_a_fault_that_loads_shows_in_some_case(excerpt, reply):
    result = checked(excerpt, reply)
    assert any(answer != right_answer(story) for quiz in result.quizzes for story, answer in quiz.cases.items())


@pytest.mark.parametrize("junk", [[], 7, "x", {"a": [None]}, [[{"all": 3}]], True])
def test_no_value_of_any_key_breaks_the_check(excerpt, junk):
    for section, index in (("rules", 1), ("rules", 2), ("variables", 2), ("other", 0)):
        for key in (*right_draft()[section][index], "overrides", "table", "by", "spelt", "choices", "counts", "of"):
            reply, draft = right_draft(), ExcerptDraft(excerpt)
            reply[section][index][key] = junk
            reply["rules"] = reply["rules"][index : index + 1] if section == "rules" else reply["rules"][1:2]
            draft.take(reply, "scripted")
            assert check(draft, "en").findings


def test_a_second_opinion_sees_the_text_and_the_cases_and_no_logic(excerpt):
    quizzes = checked(excerpt, right_draft()).quizzes
    text = Opinions(excerpt).request([(quiz, list(quiz.cases)) for quiz in quizzes], "Ferry", 1).messages[1].content
    assert "[6] A bag over 20 kg costs $12 instead." in text
    cases = text.partition("</text>")[2]
    assert not any(word in cases for word in ("<=", "refundable", "$12", "$5"))


def test_an_amount_agrees_however_it_is_written_and_a_lone_slip_is_asked_again(excerpt):
    quiz, opinions = checked(excerpt, right_draft()).quizzes[-1], Opinions(excerpt)
    first, *rest = quiz.cases
    answers = ["$99", *(f"{quiz.cases[story][1:]}.00 dollars" for story in rest)]
    opinions.take([(quiz, list(quiz.cases))], {"answers": [{"case": n, "answer": a} for n, a in enumerate(answers, 1)]})
    assert (opinions.is_cleared(quiz), opinions.due(quiz)) == (False, [first])
    opinions.take([(quiz, [first])], {"answers": [{"case": 1, "answer": quiz.cases[first]}]})
    assert (opinions.is_cleared(quiz), opinions.due(quiz)) == (True, [])


def test_an_exception_in_another_provision_is_context_that_a_rule_may_cite(tmp_path):
    book = BOOK + "\n## Rule 5 Guide dogs\nRule 2 does not apply to a guide dog.\n"
    excerpt = next(each for each in excerpts(tmp_path, book, words=12) if "Rule 2" in each.own)
    assert excerpt.own == {"Rule 2"}
    assert "## Rule 5 Guide dogs (context)\n[3] Rule 2 does not apply to a guide dog." in excerpt.numbered()
    assert excerpt.passage([1, 3], whole_paragraphs=False).splitlines() == [
        "A passenger must not bring a dog aboard unless the dog is on a lead.",
        "Rule 5 Guide dogs",
        "Rule 2 does not apply to a guide dog.",
    ]


def test_german_numbers_are_read_as_german_prints_them(tmp_path):
    book = "# Ordnung\n\n## § 1 Last\nDie Last darf 1.500 kg und fünf Kisten nicht überschreiten, außer bei Ebbe.\n"
    book += "\n## § 2 Zweck\nDie Ordnung dient der Sicherheit.\n"
    load = {"id": "last", "from": [1], "unit": "kg", "max": 3000, "says": "die Last wiegt {}", "unknown": "Unbekannt."}
    boxes = {"id": "kisten", "from": [1], "counts": "Kiste", "says": "es sind {} Kisten", "unknown": "Unbekannt."}
    rule = {"id": "r", "from": [1, 2], "must": "last <= 1500 kg and kisten <= 5", "unless": "ebbe"}
    reply = {
        "variables": [load, boxes, yes_no("ebbe", 2, "es ist Ebbe", "es ist Flut")],
        "rules": [rule],
        "other": [{"from": [3], "kind": "background"}],
    }
    [excerpt] = excerpts(tmp_path, book)
    assert ["uses 5," in finding.message for finding in checked(excerpt, reply, "de").findings] == [True]
    rule["spelt"] = {"5": "fünf"}
    assert checked(excerpt, reply, "de").findings == []


def test_renaming_a_variable_leaves_a_unit_and_an_option_of_that_name():
    names = Names([{"choices": ["business", "economy"]}], [])
    rule = {"when": "hours <= 24 hours and cabin is business and business and cabin in [business, economy]"}
    assert names.renamed(rule, {"hours": "h", "business": "b"}) == {
        "when": "h <= 24 hours and cabin is business and b and cabin in [business, economy]"
    }
