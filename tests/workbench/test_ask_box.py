import pytest

import gymc
from tests.fact_reader import FactReader
from tests.serving import Raw, proxy
from tests.workbench.asking import fetch, post
from tests.workbench.scripted import MARKUP

expect = pytest.importorskip("playwright.sync_api").expect

SPEED = "I was doing 9 knots. Was my speed all right?"


def send(page, question):
    page.get_by_label("Your question").fill(question)
    page.keyboard.press("Enter")


def test_with_no_model_the_passages_come_with_their_rule_and_page(page, bench, gym):
    rule = next(rule for rule in gym.rules() if rule.title == "Speed")
    page.goto(f"{bench.url}#/gym/boat-club/ask")
    send(page, "What is the capital of Peru?")
    expect(page.locator(".notice")).to_contain_text("No passage")
    send(page, SPEED)
    first = page.locator(".passage").first
    expect(first.locator(".cite")).to_have_text(f"{rule.id} · p. {rule.pages[0]}")
    page.reload()
    expect(first).to_contain_text(rule.text.splitlines()[0])
    first.locator(".cite").click()
    expect(page.locator(".detail")).to_contain_text("Speed")


def test_a_models_reply_stays_text_and_only_send_asks_for_it(page, gym):
    with proxy(replace=lambda _: f"no {MARKUP}") as served, gymc.view(gym, port=0, endpoint=served.url) as bench:
        page.goto(f"{bench.url}#/gym/boat-club/ask?by=endpoint&question={SPEED}")
        expect(page.locator(".passage").first).to_contain_text("knots")
        assert fetch(bench, "/api/gyms/boat-club/ask", {"question": SPEED, "by": "endpoint"})[0] == 403
        assert served.requests == []
        page.get_by_role("button", name="Send").click()
        expect(page.locator(".reply .scenario")).to_have_text(f"no {MARKUP}")
        assert page.locator(".reply .scenario *").count() == 0 and len(served.requests) == 1


def test_an_endpoint_that_refuses_leaves_the_passages(page, gym):
    with proxy(replace=lambda _: Raw(401, "no")) as served, gymc.view(gym, port=0, endpoint=served.url) as bench:
        page.goto(f"{bench.url}#/gym/boat-club/ask")
        send(page, SPEED)
        expect(page.locator(".notice")).to_contain_text("401")
        expect(page.locator(".passage").first).to_contain_text("knots")


def test_the_rules_answer_with_a_trace_or_name_the_fact_or_abstain(page, gym):
    guests = {"query": "Rule 4(a)", "meanings": {"complies": "yes", "violates": "no"}}
    runs = {
        "May I bring four guests?": [guests | {"facts": {"act_1": "4 guests"}}],
        "May I bring guests?": [guests | {"facts": {}}],
        "Do guests like sailing?": [],
    }
    with proxy(replace=FactReader(runs)) as served, gymc.view(gym, port=0, endpoint=served.url) as bench:
        page.goto(f"{bench.url}#/gym/boat-club/ask?by=rules")
        send(page, "May I bring four guests?")
        expect(page.locator(".reply .scenario")).to_have_text("no")
        expect(page.locator(".trace")).to_contain_text("(here 4 guests)")
        expect(page.locator(".passage .cite")).to_have_text("Rule 4 · p. 1")
        send(page, "May I bring guests?")
        expect(page.locator(".reply")).to_contain_text("Ask for: a member brings … onto the grounds")
        send(page, "Do guests like sailing?")
        expect(page.locator(".reply")).to_contain_text("The rules abstain.")


def test_a_run_answers_with_its_adapter_and_its_cautions(page, finished):
    with gymc.view(finished, port=0) as bench:
        page.goto(f"{bench.url}#/run/run/ask")
        send(page, SPEED)
        expect(page.locator(".reply")).to_contain_text(gymc.ask(finished, SPEED).text or "No answer.")
        expect(page.locator(".notice").filter(has_text="do not rely on its answers")).to_be_visible()


def test_a_question_needs_words_and_a_way_that_is_offered(bench):
    assert "question" in post(bench, "gyms/boat-club/ask", question=" ")["problem"]
    for way in ("adapter", "endpoint", "rules"):
        assert "cannot be asked" in post(bench, "gyms/boat-club/ask", question=SPEED, by=way)["problem"]
