import shutil

import pytest

import gymc
from gymc.types.episode import Reply
from gymc.workbench.report import report_html
from tests.workbench.scripted import MARKUP, ScriptedRun


def test_the_same_records_give_the_same_report_anywhere(learned, tmp_path):
    moved = gymc.RunFolder(shutil.copytree(learned.path, tmp_path / "elsewhere"))
    assert report_html(moved) == report_html(learned)


def test_it_says_plainly_how_the_final_gate_ended(learned, collapsed):
    passed, failed = report_html(learned), report_html(collapsed)
    assert "The final gate passed." in passed and "does not show" not in passed
    assert "The final gate failed." in failed and "gate passed" not in failed
    assert "This run does not show that the model learned these rules." in failed


def test_an_unfinished_run_claims_nothing_and_errors_are_not_zeros(gym, tmp_path):
    scripted = ScriptedRun(tmp_path / "run", gym, lambda task, rng: [Reply(text="", error="timed out")], gate_tasks=12)
    with pytest.raises(gymc.InputError, match="no gate yet"):
        report_html(gymc.RunFolder(scripted.path))
    scripted.gate(0)
    report = report_html(gymc.RunFolder(scripted.path))
    assert "This run is unfinished." in report and "the reward is – " in report and "nan" not in report.split("<img")[0]


def test_a_run_of_format_1_has_a_report(example):
    run = gymc.RunFolder(example.parent.parent / "tests/store/format_1")
    assert f"the reward is {run.gates()[-1].overall.reward.mean:.2f}" in report_html(run)


def test_it_is_whole_with_scripts_off_and_loads_nothing(browser, learned, tmp_path):
    (file := tmp_path / "report.html").write_text(report_html(learned), "utf-8")
    page, requests = browser.new_page(java_script_enabled=False), []
    page.on("request", lambda request: request.url.startswith("data:") or requests.append(request.url))
    page.goto(file.as_uri())
    assert requests == [file.as_uri()]
    assert "the reward is 1.00" in page.locator("#outcome").inner_text()
    assert page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth > 0)") == [True, True]
    assert page.locator(".pair").first.locator(".reward").all_inner_texts() == ["0.00", "1.00"]
    page.close()


def test_markup_stays_text(page, marked_up, tmp_path):
    (file := tmp_path / "report.html").write_text(report_html(marked_up), "utf-8")
    page.goto(file.as_uri())
    for holder in ("h1", "td", "pre"):
        assert page.locator(holder, has_text=MARKUP).count() > 0
    assert page.locator("script, img:not(.card)").count() == 0


def test_on_a_phone_nothing_is_off_the_edge_and_charts_keep_their_size(browser, examined, tmp_path):
    (file := tmp_path / "report.html").write_text(report_html(examined), "utf-8")
    with browser.new_context(viewport={"width": 390, "height": 800}) as phone:
        page = phone.new_page()
        page.goto(file.as_uri())
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        scales = page.locator("img").evaluate_all("all => all.map(image => image.clientWidth / image.naturalWidth)")
        assert len(scales) == 2 and min(scales) >= 1
        assert page.locator("td").evaluate_all("all => all.filter(td => td.getBoundingClientRect().right > 390)") == []
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.locator("h2").first.inner_text() == "Exams"
        exam = page.locator("#exams td.number strong").all_inner_texts()
        assert exam == ["0.00", "1.00", "+1.00"]
        assert "100%" in page.locator(".stat", has_text="Both twins right").inner_text()


def test_a_multiple_choice_example_has_its_question_and_options(page, learned, tmp_path, monkeypatch):
    monkeypatch.setattr("gymc.workbench.report.EXAMPLES", 1000)
    (file := tmp_path / "report.html").write_text(report_html(learned), "utf-8")
    page.goto(file.as_uri())
    example = page.locator(".pair", has=page.locator(".tag", has_text="definition")).first.inner_text()
    assert "Which of these meanings" in example and all(f"\n{letter}. " in example for letter in "ABC")


def test_an_example_under_an_amended_rule_says_so(page, learned, tmp_path, monkeypatch):
    monkeypatch.setattr("gymc.workbench.report.EXAMPLES", 1000)
    (file := tmp_path / "report.html").write_text(report_html(learned), "utf-8")
    page.goto(file.as_uri())
    changes = {f"Under an amended rule: {task.amended}" for task in learned.gym.tasks("holdout") if task.amended}
    shown = set(page.locator(".pair .amended").all_text_contents())
    assert shown and shown <= changes


def test_the_warm_ups_gain_is_given(page, finished):
    page.goto((finished.path / "report.html").as_uri())
    gain = finished.gates()[-1].warmup_gain.mean
    assert page.locator(".stat", has_text="From the warm-up").locator(".value").inner_text() == f"{gain:+.2f}"
