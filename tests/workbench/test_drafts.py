"""An author's drafts, in Chromium."""

import pytest

import gymc
from gymc.compiler.authoring.draft_file import Edition, drafts_text
from gymc.compiler.authoring.excerpt_draft import ExcerptDraft
from gymc.compiler.authoring.fragments import excerpts_of
from tests.compiler.authoring.scripted_author import BOOK, Scripted
from tests.serving import proxy
from tests.workbench.scripted import MARKUP

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_draft_stands_beside_its_fragments_with_the_rules_in_doubt_first(page, watched, gym, example, tmp_path):
    (excerpt,) = excerpts_of(gym.rules(), {"Rule 4"}, 1000)

    def citing(words):
        return [str(number) for number, fragment in excerpt.fragments.items() if words in fragment.text]

    variables = {
        "guests": {"from": citing("3 guests"), "counts": "guest", "says": "the member brings {}", "max": "9"},
        "steers": {"from": citing("steer a club"), "says": "a guest steers a club boat"},
    }
    doubt = {"left out": "in doubt", "disputed": [f"An instructor is aboard {MARKUP}"]}
    rules = {
        "limit": {"from": citing("3 guests"), "must not": "guests > 3"},
        "steering": {"from": citing("steer a club"), "must not": "steers", **doubt},
    }
    other = [{"from": citing("unless a qualified"), "kind": "unwritten", "why": "too vague"}]
    stored = Edition.of(gym.rules()).stored(ExcerptDraft(excerpt, "a script", variables, rules, other=other))
    (tmp_path / "drafts.yaml").write_text(drafts_text([stored]), "utf-8")
    gymc.build(example, watched.folder / "drafted", gymc.BuildConfig(authored=str(tmp_path)))

    page.goto(f"{watched.url}#/gym/drafted")
    page.locator(".notice", has_text="left out 1 drafted rule").get_by_role("link").click()
    expect(page.locator(".draft .badge")).to_have_text(["in doubt", "not written", "used"])
    first = page.locator(".draft").first
    expect(first.locator(".notice")).to_have_text(doubt["disputed"][0])
    expect(first.locator("li")).to_contain_text("A guest must not steer a club boat")
    expect(first.locator("pre").first).to_contain_text("must not: steers")
    page.locator(".draft").last.locator("a.cite").click()
    page.mouse.move(0, 0)
    page.get_by_role("link", name="Text", exact=True).click()
    expect(page.locator(".rule-text mark")).to_have_text([excerpt.fragments[int(citing("3 guests")[0])].text])


def test_a_drafted_outcome_shows_its_conditions_in_words_above_its_questions(page, watched, tmp_path):
    (tmp_path / "ferry.md").write_text(BOOK, "utf-8")
    with proxy(replace=Scripted()) as served:
        config = gymc.BuildConfig(endpoint=served.url, stories_per_rule=0, transfer_share=0)
        gymc.build(tmp_path / "ferry.md", watched.folder / "ferry", config)
    page.goto(f"{watched.url}#/gym/ferry/rules?rule=Rule 3")
    form = page.locator(".form")
    expect(form.locator(".fact")).to_contain_text(["24 hours", "The crossing was cancelled."])
    expect(form.locator(".norm > pre")).to_contain_text("question: Can the ticket be refunded?")
    expect(form.locator("> .scenarios .origin")).to_have_text(["Drafted by scripted"] * 2)
