"""Approving and rejecting, in Chromium."""

import shlex
import shutil
import subprocess
import sys

import pytest

import gymc
from gymc.store.reviews import read_reviews
from tests.workbench.asking import get

expect = pytest.importorskip("playwright.sync_api").expect


def entries(gym):
    return [(entry.id, entry.decision, entry.note) for entry in read_reviews(gym.path).entries]


def open_guests(page, gym):
    page.goto(f"{gym.address}/rules?rule=Rule+4")
    expect(page.locator("h1")).to_have_text("Guests")
    return page.locator("header.heading .reviewer")


def wait_until_saved(page):
    page.wait_for_function("() => !Object.keys(sessionStorage).some((key) => key.includes('note'))")


def test_keys_that_outrun_the_page_act_on_the_rule_that_is_marked(page, reviewable):
    open_guests(page, reviewable)
    held = []
    page.route("**/rule?id=Rule+5", lambda route: held.append(route), times=1)
    with page.expect_request("**/rule?id=Rule+5"):
        page.keyboard.type("jxjust a slip\n")
    expect(page.locator("a.item[aria-current]")).to_contain_text("Rule 5")
    assert entries(reviewable) == []
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator("#toast")).to_have_text("Rule 5 is rejected.")
    page.keyboard.type("jaja")
    expect(page.locator("#toast")).to_have_text("Rule 7 is approved.")
    assert entries(reviewable) == [
        ("Rule 5", "rejected", "just a slip"),
        ("Rule 6", "approved", ""),
        ("Rule 7", "approved", ""),
    ]


def test_a_tab_that_is_behind_does_not_undo_anothers_decision(page, browser, reviewable):
    first = open_guests(page, reviewable)
    first.get_by_role("button", name="Approve").click()
    page.keyboard.type("fine\n")
    wait_until_saved(page)
    expect(page.locator("#page")).to_have_attribute("aria-busy", "false")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")  # A hidden tab does not poll.
    with browser.new_context() as other:
        second = open_guests(other.new_page(), reviewable)
        second.get_by_role("button", name="Reject").click()
        expect(second.locator("[aria-pressed=true]")).to_have_text("Rejected")
    assert entries(reviewable) == [("Rule 4", "rejected", "fine")]

    first.get_by_role("button", name="Approved").click()
    expect(page.locator("#toast")).to_contain_text("has been rejected elsewhere")
    first.locator(".note").fill("misread")
    page.keyboard.press("Enter")
    expect(first.locator("[aria-pressed=true]")).to_have_text("Rejected")
    assert entries(reviewable) == [("Rule 4", "rejected", "misread")]


def test_a_note_outlasts_a_reload_and_a_failed_save(page, reviewable):
    reviewer = open_guests(page, reviewable)
    reviewer.get_by_role("button", name="Reject").click()
    page.keyboard.type("a bad parse")
    expect(reviewer.locator("[aria-pressed=true]")).to_have_text("Rejected")
    page.keyboard.type(" here")
    page.reload()
    expect(reviewer.locator(".note")).to_have_value("a bad parse here")
    wait_until_saved(page)
    assert entries(reviewable) == [("Rule 4", "rejected", "a bad parse here")]

    page.route("**/note", lambda route: route.abort())
    reviewer.locator(".note").fill("the limit is wrong")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("The note is not saved yet.")
    page.unroute("**/note")
    reviewer.locator(".note").press("Enter")
    wait_until_saved(page)
    assert entries(reviewable) == [("Rule 4", "rejected", "the limit is wrong")]


def test_a_rejection_shows_on_every_task_that_the_banners_command_then_drops(page, watched, marina):
    reviewable = gymc.GymFolder(shutil.copytree(marina.path, watched.folder / "a marina"))
    reviewable.address = f"{watched.url}#/gym/a-marina"
    tasks = reviewable.tasks_by_id
    shared = next(task for task in tasks.values() if len(set(task.applicable_rules)) > 1)
    own, rejected = shared.applicable_rules[:2]
    single = next(task for task in tasks.values() if task.twin and rejected not in task.applicable_rules)
    gymc.record_review(reviewable.path, single, "rejected")
    page.goto(f"{reviewable.address}/rules?rule={rejected}")
    page.locator("header.heading").get_by_role("button", name="Reject").click()
    expect(page.locator(".scenarios .dropped").first).to_have_text(f"The next build drops it: {rejected} is rejected.")
    item = page.locator("a.item", has=page.get_by_text(own, exact=True))
    expect(item.locator(".badge")).to_contain_text("−")
    for task, why in ((shared.task_id, f"{rejected} is rejected"), (single.twin, "its twin is dropped")):
        page.goto(f"{reviewable.address}/tasks?text={task}")
        expect(page.locator("td .dropped")).to_have_text(f"The next build drops it: {why}.")

    pages = (get(watched, "gyms/a-marina/tasks", page=n) for n in range(len(tasks) // 50 + 1))
    marked = {row["task_id"] for found in pages for row in found["rows"] if row["dropped"]}
    expect(page.locator(".pending")).to_contain_text(f"until a build drops {len(marked)} tasks")
    command = shlex.split(page.locator(".pending code").inner_text())
    subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True, cwd=watched.folder)
    assert tasks.keys() - gymc.GymFolder(reviewable.path).tasks_by_id.keys() == marked
    expect(page.locator(".pending")).to_have_count(0)
