import re
from collections import Counter

from gymc.compiler.pipeline import compile_rulebook, understand
from gymc.config import BuildConfig
from gymc.scorers.registry import score
from tests.compiler.rules.loading import compile_spec, entries
from tests.compiler.rules.test_outcomes import LIST, MOMENTS, OUTCOMES
from tests.provisions import rule, rulebook


def of(compiled, family="question"):
    tasks = [task for tasks in compiled.splits.values() for task in tasks if task.family == family and not task.amended]
    assert tasks
    assert all(score(task, task.reference_response).reward == 1 for task in tasks)
    return tasks


def asked(text, words, family="question", **settings):
    tasks = [task for task in of(compile_spec(text, BuildConfig(**settings)), family) if words in task.scenario]
    assert tasks
    return [(task, dict(fact.split(" = ") for fact in task.facts)) for task in tasks]


def number(text):
    return float(re.search(r"[\d.]+", text.replace(",", ""))[0])


def test_may_i_is_yes_no_or_unknown_as_every_way_of_filling_in_the_facts_agrees():
    rows = asked(OUTCOMES, "May the guest cancel the booking?", twins_per_norm=16)
    for task, facts in rows:
        early = (
            [number(facts["booked"]) <= (24 if "hour" in facts["booked"] else 1440)] if "booked" in facts else [0, 1]
        )
        insured, arrived = ([facts[n] == "true"] if n in facts else [0, 1] for n in ("insured", "arrived"))
        answers = {bool((a or b) and not c) for a in early for b in insured for c in arrived}
        assert task.answer["text"] == ("unknown" if len(answers) == 2 else "yes" if True in answers else "no")
        assert task.twin and "may_cancel" not in task.prompt[0].content
    assert min(Counter(task.answer["text"] for task, _ in rows).values()) >= 3


def test_what_happens_is_asked_open_and_with_options_of_which_one_is_right():
    rows = asked(OUTCOMES, "What happens to the guest?", twins_per_norm=16)
    for task, facts in rows:
        count = number(facts["warnings"])
        assert task.answer["text"] == ("nothing" if count <= 1 else "a fine" if count <= 3 else "eviction")
        wrong = [option for option in task.choices if option != task.answer["text"]]
        assert all(score(task, option).reward == 0 and option in task.prompt[0].content for option in wrong)
    assert {bool(task.choices) for task, _ in rows} == {True, False}


def test_who_decides_needs_no_scenario():
    ((task, _),) = asked(OUTCOMES, "Who hears an appeal?")
    assert (task.answer["text"], sorted(task.choices)) == ("the owner", ["the manager", "the owner", "the porter"])


def test_a_total_tells_each_item_that_there_is_and_no_other():
    for family in ("compute", "question"):
        for task, facts in asked(LIST, "What is the total fee?", family):
            weights = [number(value) for name, value in facts.items() if name.startswith("weight_")]
            assert len(weights) == number(facts["bags"]) == task.scenario.count(" bag weighs ")
            assert number(task.answer["text"]) == sum(60 if w > 23 else 35 * bool(at) for at, w in enumerate(weights))


def test_a_period_of_business_days_starts_on_a_weekday_that_is_named():
    for task, _ in asked(MOMENTS, "What is the due?", "compute"):
        assert re.search(r"(Mon|Tues|Wednes|Thurs|Fri)day \d+ \w+ \d{4}\. No public holiday", task.scenario)


def test_advice_gives_no_verdict_unless_it_is_made_a_duty():
    text = "variables: {hat: the guest wears a hat, sun: it is sunny}\nrules: [{when: sun, should: hat}]\n"
    compiled = compile_spec(text, BuildConfig())
    assert "the guest should wear a hat" in compiled.rules[0].text
    assert all(task.family != "verdict" for tasks in compiled.splits.values() for task in tasks)
    for task in of(compiled):
        assert (task.answer["text"] == "no") == (set(task.facts) == {"hat = false", "sun = true"})
    assert of(compile_spec(text + "should: duty", BuildConfig()), "verdict")


def test_a_documents_duty_is_asked_as_must_i_and_its_ban_as_may_i():
    rules = [
        rule("If the tide is high, the warden must close the slipway gate."),
        rule("If the flag is red, a guest must not launch a canoe.", "Rule 2"),
    ]
    answers = {
        (task.scenario.rpartition(". ")[2], *task.facts): task.answer["text"]
        for task in of(compile_rulebook(rulebook(rules), BuildConfig()))
    }
    assert answers == {
        ("Must the warden close the slipway gate?", "condition_1 = true"): "yes",
        ("Must the warden close the slipway gate?", "condition_1 = false"): "no",
        ("Must the warden close the slipway gate?",): "unknown",
        ("May a guest launch a canoe?", "condition_1 = true"): "no",
        ("May a guest launch a canoe?", "condition_1 = false"): "yes",
        ("May a guest launch a canoe?",): "unknown",
    }


def test_a_rule_in_another_language_is_told_in_its_own_words_alone():
    rules = [rule("Ein Zug mit höchstens 1 200 Plätzen darf einfahren, wenn das Signal grün ist.", "§ 1")]
    spec = entries("""
        variables:
          sitze: {counts: Platz, max: 2000, says: "der Zug hat {} Plätze"}
          frei: {says: das Signal ist grün, denies: das Signal ist rot, unknown: Die Farbe des Signals ist unbekannt.}
        rules:
          - provision: § 1
            quote: darf einfahren
            outcome: einfahrt
            question: Darf der Zug einfahren?
            when: sitze <= 1200 and frei
            is: yes
            otherwise: no
    """)
    understood = understand(rules, "de", specs=[spec])
    tasks = of(compile_rulebook(rulebook(rules, "de"), BuildConfig(), understood=understood))
    signal = "(Das Signal ist (grün|rot)|Die Farbe des Signals ist unbekannt)"
    for task in tasks:
        assert re.fullmatch(rf"Der Zug hat \d+ Plätze\. {signal}\. Darf der Zug einfahren\?", task.scenario)
    assert {task.answer["text"] for task in tasks} == {"yes", "no", "unknown"}


def test_an_unknown_value_is_told_without_its_key():
    spec = """
        variables: {n_cr: {counts: hour, says: "I have {} of credit"}}
        rules: [{provision: 1, quote: qualify, outcome: ok, question: "Do I qualify?",
                 when: n_cr >= 12, is: yes, otherwise: no}]
    """
    tasks = of(compile_spec(spec, BuildConfig(), [rule("You qualify with 12 hours of credit.")]))
    assert all("n cr" not in task.scenario for task in tasks)
    assert any("I have an unknown number of hours of credit." in task.scenario for task in tasks)
