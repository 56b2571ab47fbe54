"""In Chromium."""

import json
import re

import pypdfium2
import pytest
import yaml

import gymc
from gymc.api.view import view
from gymc.store.reviews import read_reviews
from tests.workbench.scripted import MARKUP

expect = pytest.importorskip("playwright.sync_api").expect


def verdict_of(gym, rule):
    return next(t for t in gym.tasks_by_id.values() if t.family == "verdict" and t.cluster == rule and t.twin)


def test_coverage_shows_every_rule_and_what_was_skipped(page, bench, gym):
    skipped = json.loads((gym.path / "audit.json").read_text())["coverage"]["skipped"]
    page.goto(bench.url)
    page.locator("a.gym").click()
    expect(page.locator(".map a")).to_have_text([rule.label for rule in gym.rules()])
    for sentence in skipped:
        expect(page.locator(".reasons").first).to_contain_text(sentence["text"])
    page.locator(".map a", has_text=re.compile("^Rule 4$")).click()
    expect(page.locator("h1")).to_have_text("Guests")


def test_a_rules_highlight_lies_on_its_words_beside_its_form_and_twins(page, bench, gym, example):
    rule = next(rule for rule in gym.rules() if rule.id == "Rule 4")
    with page.expect_response(re.compile(r"/page\?")) as drawn:
        page.goto(f"{bench.url}#/gym/boat-club/rules?rule=Rule+4")
    assert drawn.value.body().startswith(b"\x89PNG")
    boxes = page.locator("rect.line").evaluate_all(
        "all => all.map(box => ['x', 'y', 'width', 'height'].map(name => +box.getAttribute(name)))"
    )
    sheet = pypdfium2.PdfDocument(example)[rule.pages[0] - 1]
    top, words = sheet.get_height(), sheet.get_textpage()
    under = " ".join(words.get_text_bounded(x, top - y - high, x + wide, top - y) for x, y, wide, high in boxes)
    assert under.split() == rule.text.split()

    form = page.locator(".form").first
    expect(form.locator(".word").first).to_have_text("must not")
    expect(form.locator(".limit")).to_have_text("> 3 guests")
    one, other = (side.bounding_box() for side in form.locator(".scenarios").first.locator(".side").all())
    assert one["y"] == other["y"] and one["x"] < other["x"]
    expect(form.locator("mark.differs").first).to_be_visible()
    form.locator(".fact").first.hover()
    expect(page.locator("rect.pointed")).to_have_count(1)


def test_rules_are_searched_walked_and_reviewed_by_keyboard(page, own_gym):
    with view(own_gym, port=0) as bench:
        page.goto(bench.url)
        expect(page.locator(".map")).to_be_visible()
        page.keyboard.press("2")
        expect(page.locator(".list")).to_be_visible()
        page.keyboard.press("/")
        page.keyboard.type("towing")
        expect(page.locator("h1")).to_have_text("Towing")
        expect(page.locator("#field-text")).to_be_focused()
        page.goto(f"{bench.url}#/gym/boat-club/rules?rule=Rule+3")
        expect(page.locator("a.item")).to_have_count(own_gym.manifest.counts.rules)
        page.keyboard.press("Escape")
        page.keyboard.press("j")
        expect(page.locator("h1")).to_have_text("Guests")
        page.keyboard.press("x")
        page.keyboard.type("misread")
        page.keyboard.press("Enter")
        page.locator(".scenarios").first.get_by_role("button", name="Approve").first.click()
        expect(page.locator("[aria-pressed=true]")).to_have_text(["Rejected", "Approved"])
        entries = read_reviews(own_gym.path).entries
        assert [(e.kind, e.decision, e.note) for e in entries] == [
            ("rule", "rejected", "misread"),
            ("task", "approved", ""),
        ]
        page.keyboard.press("Escape")
        page.keyboard.press("x")
        expect(page.locator("[aria-pressed=true]")).to_have_text(["Approved"])
        page.keyboard.press("?")
        expect(page.get_by_role("dialog")).to_contain_text("Approve or reject")


def test_a_rejection_is_withdrawn_after_a_build_has_dropped_its_task(page, own_gym, example):
    task = verdict_of(own_gym, "Rule 4")
    gymc.record_review(own_gym.path, task, "rejected")
    with view(gymc.build(example, own_gym.path), port=0) as bench:
        page.goto(bench.url)
        row = page.locator("tr", has_text=task.task_id)
        expect(row).to_contain_text("not in this build")
        row.get_by_role("button", name="Withdraw").click()
        expect(row).to_have_count(0)
    assert read_reviews(own_gym.path).entries == ()


def test_a_typed_answer_gets_the_score_that_the_gym_gives(page, bench, gym):
    task = verdict_of(gym, "Rule 4")
    page.goto(f"{bench.url}#/gym/boat-club/tasks?text={task.task_id}")
    page.locator("a.excerpt").click()
    for answer, reward in ((gym.tasks_by_id[task.twin].reference_response, "0.00"), (task.reference_response, "1.00")):
        page.locator("#answer").fill(answer)
        page.keyboard.press("Enter")
        expect(page.locator(".score .reward")).to_have_text(reward)
        expect(page.locator(".score .why")).not_to_be_empty()
        page.get_by_role("button", name="Try again").click()
    page.get_by_role("button", name="Another task").click()
    expect(page).to_have_url(re.compile(r"try\?task=.+"))


def test_an_agents_answer_is_handed_in_with_its_tools(page, bench, gym):
    task = verdict_of(gym, "Rule 4")
    page.goto(f"{bench.url}#/gym/boat-club/try?form=agent&task={task.task_id}")
    page.get_by_role("form", name="search").get_by_role("textbox").fill("guests")
    page.keyboard.press("Enter")
    expect(page.locator(".turn.tool")).to_contain_text("[Rule 4]")
    page.locator("#answer").fill(task.reference_response)
    page.keyboard.press("Enter")
    expect(page.locator(".score .reward")).to_have_text("1.00")


def test_a_game_is_played_turn_by_turn(page, tmp_path):
    gym = gymc.build("nerdle", tmp_path / "nerdle", gymc.BuildConfig(tasks=10))
    task = gym.tasks("train")[0]
    with view(gym, port=0) as bench:
        page.goto(f"{bench.url}#/gym/nerdle/try?task={task.task_id}")
        expect(page.locator(".tabs a")).to_have_text(["Overview", "Tasks", "Try it"])
        page.locator("#answer").fill("48-32=16")
        page.keyboard.press("Enter")
        expect(page.locator(".tiles span")).to_have_text(list("48-32=16"))
        expect(page.locator("#answer")).to_be_focused()
        page.keyboard.type(task.answer["secret"] + "\n")
        expect(page.locator(".score")).to_contain_text("correct 1")
        page.get_by_role("link", name="Overview").click()
        expect(page.locator(".stat .value")).to_have_text(["10"])


def test_a_spec_shows_each_rules_own_yaml(page, marina):
    with view(marina, port=0) as bench:
        page.goto(f"{bench.url}#/gym/marina/rules?rule=Rule+7")
        expect(page.locator(".rule-text")).to_contain_text("No boat may travel faster than 5 knots")
        expect(page.locator(".norm pre")).to_have_text(
            re.compile(r"^- title: Speed.*unless: \[lifeboat, rescue\]$", re.S)
        )


def test_markup_stays_text_in_every_view(page, marked_up):
    gym, task = marked_up.gym, verdict_of(marked_up.gym, "Rule 4")
    views = {
        "": "td",
        "gym/marked-up": "h1",
        "gym/marked-up/rules?rule=Rule+4": ".rule-text",
        f"gym/marked-up/try?task={task.task_id}": ".turn",
        "run/marked-up": ".under",
        "run/marked-up/rules": "td",
        "run/marked-up/samples": ".turn.own",
        "run/marked-up/changes": ".side",
        f"gym/marked-up/rules?rule={MARKUP}": ".empty",
    }
    with view(marked_up, port=0) as bench:
        for address, holder in views.items():
            page.goto(f"{bench.url}#/{address}")
            expect(page.locator(holder, has_text=MARKUP).first).to_be_visible()
            assert page.locator("main img, main script").count() == 0
            assert page.evaluate("window.ran") is None

        # These words come after a character that JavaScript counts as two.
        later = next(t for t in gym.tasks_by_id.values() if t.norm and t.norm.startswith("Rule 4(b)"))
        text = next(rule.text for rule in gym.rules() if rule.id == "Rule 4")
        page.mouse.move(0, 0)
        page.goto(f"{bench.url}#/gym/marked-up/rules?rule=Rule+4&task={later.task_id}")
        expect(page.locator(".rule-text mark")).to_have_text([text[span.start : span.end] for span in later.spans])


def test_a_search_takes_a_label_for_its_rule_and_finds_answers(page, bench, gym):
    tasks = gym.tasks_by_id.values()
    of_rule = [task for task in tasks if "Rule 7" in task.applicable_rules]
    counts = {
        "Rule 7": len(of_rule),
        "violates": sum(task.answer.get("verdict") == "violates" for task in tasks),
        "violates rule 7": sum(task.answer.get("verdict") == "violates" for task in of_rule),
        "Rule 2": sum("Rule 2" in task.applicable_rules for task in tasks),
        "6 knots": sum(bool(re.search(r"(?<![\d.])6(?![.,]?\d)", w)) and "knots" in w for w in map(words_of, tasks)),
    }
    page.goto(f"{bench.url}#/gym/boat-club/tasks")
    for text, number in counts.items():
        assert number > 1
        page.locator("#field-text").fill(text)
        expect(page.locator(".under")).to_have_text(re.compile(f"^{number} tasks"))
    page.goto(f"{bench.url}#/gym/boat-club/rules?text=rule+2")
    expect(page.locator("a.item strong")).to_have_text(["Rule 2"])


def words_of(task):
    return f"{task.scenario} {task.reference_response}"


def test_a_skipped_sentences_link_marks_it_on_its_page_at_any_zoom(page, watched, example, reviewable):
    rule = next(rule for rule in reviewable.rules() if rule.id == "Rule 4")
    spec = reviewable.path / "rules.yaml"
    entries = yaml.safe_load(spec.read_text())
    entries["rules"] = [entry for entry in entries["rules"] if not entry["id"].startswith("Rule 4(b)")]
    spec.write_text(yaml.safe_dump(entries, sort_keys=False))
    gymc.build(example, reviewable.path)
    page.goto(reviewable.address)
    page.locator(".reasons summary").first.click()
    page.locator(".cited a").first.click()
    page.mouse.move(0, 0)
    expect(page.locator(".skipped.chosen")).to_contain_text("must not steer a club boat")

    def marked():
        return page.locator("rect.pointed").evaluate_all("all => all.map(box => +box.getAttribute('y') + 1)")

    start = rule.text.index("A guest must not steer")
    lines = [span for span in rule.spans if span.end > start and span.start < rule.text.index(".", start)]
    assert marked() == pytest.approx([span.box[1] for span in lines]) and len(lines) < len(rule.spans)
    width = page.locator(".paper").first.bounding_box()["width"]
    page.keyboard.type("++")
    expect(page.locator(".zoom")).to_contain_text("200%")
    assert page.locator(".paper").first.bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)
    expect(page.locator("rect.pointed").first).to_be_in_viewport()
    page.keyboard.press("j")
    expect(page.locator("h1")).to_have_text("Booking a boat")
    expect(page.locator(".zoom")).to_contain_text("200%")


def test_a_german_gym_says_why_nothing_is_executable(page, watched):
    things = ["Boote", "Ruder", "Segel", "Westen", "Leinen", "Anker", "Karten", "Lampen"]
    rules = (
        f"§ {number} {thing}\n\nDie Mitglieder müssen die {thing} nach jeder Fahrt reinigen und sie innerhalb von "
        f"{number + 1} Stunden dem Wart zurückgeben. Wer {thing} verliert, muss das dem Vorstand schriftlich melden."
        for number, thing in enumerate(things, 1)
    )
    (source := watched.folder / "ordnung.txt").write_text("Ordnung des Vereins\n\n" + "\n\n".join(rules), "utf-8")
    gymc.build(source, watched.folder / "ordnung")
    page.goto(f"{watched.url}#/gym/ordnung")
    expect(page.locator(".notice").first).to_contain_text("language is “de”, and the built-in extractor reads English")
    expect(page.locator(".stat", has_text="skipped")).to_have_count(0)


def test_a_games_newest_hint_stays_in_the_window_and_a_reload_keeps_the_game(page, watched):
    task = gymc.build("nerdle", watched.folder / "nerdle", gymc.BuildConfig(tasks=10)).tasks("train")[0]
    page.goto(f"{watched.url}#/gym/nerdle/try?task={task.task_id}")
    guesses = [
        guess
        for guess in ("48-32=16", "10+20=30", "11+22=33", "12+13=25", "9*8-7=65")
        if guess != task.answer["secret"]
    ]
    for number, guess in enumerate(guesses, 1):
        page.locator("#answer").evaluate("field => field.focus({ preventScroll: true })")
        page.keyboard.insert_text(guess)
        page.keyboard.press("Enter")
        expect(page.locator(".tiles")).to_have_count(number)
        expect(page.locator(".turn").last).to_be_in_viewport(ratio=0.99)
    assert page.locator("main").evaluate("main => main.scrollTop") > 0
    page.keyboard.type("12+")
    page.reload()
    expect(page.locator(".tiles")).to_have_count(len(guesses))
    expect(page.locator(".turn").last).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#answer")).to_have_value("12+")


def test_a_scenario_shows_its_facts_and_how_they_give_its_answer(page, bench, gym):
    real = (task for task in gym.tasks_by_id.values() if not task.amended)
    task = next(t for t in real if t.norm == "Rule 4(b)#1" and t.answer["text"] == "undetermined")
    page.goto(f"{bench.url}#/gym/boat-club/rules?rule=Rule+4&task={task.task_id}")
    side = page.locator(".side.chosen")
    side.get_by_text("Facts and trace").click()
    facts, steps = side.locator(".trace table").first, side.locator(".trace table").last
    expect(facts.locator("tbody tr")).to_contain_text(["guest steers a club boat", "instructor is on board"])
    expect(facts.locator(".badge")).to_have_text(["unknown"])
    expect(steps.locator("code").last).to_have_text("unless")
    expect(side.locator(".conclusion")).to_have_text("So the answer is undetermined.")


def test_an_amended_task_says_what_changed_and_leads_to_its_original(page, bench, gym):
    task = next(task for task in gym.tasks_by_id.values() if task.amended and task.original and task.facts)
    page.goto(f"{bench.url}#/gym/boat-club/try?task={task.task_id}")
    page.get_by_text("Facts and trace").click()
    expect(page.locator(".trace")).to_contain_text("no trace, as its rule is amended")
    real = gym.tasks_by_id[task.original].answer["text"]
    expect(page.locator(".notice", has_text=task.amended)).to_contain_text(f"Under the real rule the answer is {real}.")
    page.locator(".notice", has_text=task.amended).get_by_role("link").click()
    expect(page.locator(".under code")).to_have_text(task.original)
