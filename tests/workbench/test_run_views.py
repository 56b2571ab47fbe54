"""In Chromium."""

import re

import pytest

import gymc
from gymc.api.view import view
from gymc.cards.escaping import share, two
from gymc.training.tracking import Tracker
from gymc.types.episode import Reply
from gymc.types.tool import ToolCall
from tests.workbench.scripted import ScriptedRun

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_chart_is_read_by_keyboard_and_opens_its_step(page, bench, learned):
    page.goto(f"{bench.url}#/run/learned")
    expect(page.locator(".banner")).to_contain_text("The final gate passed.")
    chart = page.get_by_label("Training reward")
    chart.focus()
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(chart.locator(".readout")).to_contain_text("Step 2")
    assert float(chart.locator(".readout div strong").inner_text()) == round(learned.metrics()[1].reward, 2)
    page.keyboard.press("Enter")
    expect(page.locator(".total")).to_have_text("32 episodes")
    expect(page.locator("#field-step")).to_have_value("2")


def test_a_failed_gate_says_so_with_its_interval_and_baselines(page, bench, collapsed):
    gate = collapsed.gates()[-1]
    reward = gate.overall.reward
    page.goto(f"{bench.url}#/run/collapsed/gates")
    expect(page.locator(".banner")).to_contain_text("The final gate failed. This run does not show")
    expect(page.locator(".stat").first).to_contain_text(f"{reward.mean:.2f}{reward.low:.2f} to {reward.high:.2f}")
    expect(page.locator(".checks li", has_text="does not collapse").get_by_label("fail")).to_be_visible()
    expect(page.locator("section", has_text="Baselines").locator("tbody tr")).to_have_count(
        3 + len(gate.overall.baselines) + len(gate.overall.shortcuts)
    )
    page.keyboard.press("k")
    expect(page).to_have_url(re.compile("checkpoint="))


def test_a_rules_result_leads_to_its_samples_and_a_reward_to_its_page(page, bench, collapsed, gym):
    results = collapsed.gates()[-1].rules
    page.goto(f"{bench.url}#/run/collapsed/rules")
    expect(page.locator("a.excerpt strong")).to_have_text([result.label for result in results])
    page.locator("a.excerpt").first.click()
    expect(page.locator("a.sample")).to_have_count(results[0].summary.tasks)
    page.locator(".score a.cite").click()
    expect(page).to_have_url(re.compile("#/gym/boat-club/rules"))
    expect(page.locator("h1")).to_have_text(results[0].title)
    expect(page.locator("rect.pointed").first).to_be_in_viewport()
    expect(page.locator(".chosen")).to_be_in_viewport()


def test_samples_are_filtered_and_their_link_shows_the_same(page, bench):
    page.goto(f"{bench.url}#/run/learned/samples")
    page.locator("#field-step").fill("2")
    page.locator("#field-group").fill("3")
    expect(page.locator(".total")).to_have_text("8 episodes")
    page.locator("#field-order").select_option("oldest")
    expect(page.locator("h1")).to_have_text("Step 2 · group 3 · sample 1")
    for key in ("Escape", "j", "j"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Step 2 · group 3 · sample 3")
    page.reload()
    expect(page.locator("h1")).to_have_text("Step 2 · group 3 · sample 3")
    expect(page.locator("section", has_text="Its group").locator("a.item")).to_have_count(8)


def test_the_same_task_is_shown_before_and_after(page, bench, learned):
    page.goto(f"{bench.url}#/run/learned/changes?change=better")
    first = page.locator(".pair").first
    expect(first.locator(".reward")).to_have_text(["0.00", "1.00"])
    expect(first.locator(".turn .text")).to_have_text(["no idea", first.locator("code").inner_text()])
    first.locator(".reward").first.click()
    expect(page.locator("section", has_text="at each gate").locator(".label")).to_have_text(
        ["step-0", "step-2", "step-4"]
    )


def test_two_runs_stand_side_by_side(page, bench, learned, collapsed):
    page.goto(f"{bench.url}#/run/collapsed")
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_label("Training reward").locator(".series")).to_have_count(2)
    expect(page.locator("section", has_text="Settings that differ").locator("code")).to_have_text(
        ["gate_every", "seed", "steps"]
    )
    page.get_by_role("link", name="Paired answers").click()
    lead = learned.gates()[-1].overall.reward.mean - collapsed.gates()[-1].overall.reward.mean
    expect(page.locator(".banner")).to_contain_text(f"learned at step-4 is ahead, by {lead:.2f}.")


def test_a_transcript_has_every_turn_and_tool_call(page, tmp_path):
    def moves(task, rng):
        call = ToolCall(name="calculator", arguments='{"expression": "48-32"}')
        return [
            Reply(text="", tool_calls=(call,)),
            Reply(text="<guess>48-32=16</guess>"),
            Reply(text=task.reference_response),
        ]

    gym = gymc.build("nerdle", tmp_path / "nerdle", gymc.BuildConfig(tasks=10, calculator=True))
    ScriptedRun(tmp_path / "run", gym, moves).step(0)
    with view(tmp_path / "run", port=0) as bench:
        page.goto(f"{bench.url}#/run/run/samples")
        expect(page.locator(".speaker")).to_have_text(["Gym", "Model", "Tool", "Model", "Gym", "Model", "Reference"])
        expect(page.locator(".call")).to_have_text('calculator {"expression": "48-32"}')
        expect(page.locator(".turn.tool .text")).to_have_text("16")


def test_curves_grow_while_a_real_run_trains(page, gym, recipe, tmp_path):
    seen = []

    class Onlooker(Tracker):
        """Holds up the trainer until the page, which is loaded once, has caught up."""

        def begin(self, run):
            self.bench = view(run, port=0)
            page.goto(self.bench.url)
            expect(page.locator(".banner")).to_contain_text("has not ended yet")

        def step(self, metrics, episodes):
            expect(page.get_by_label("Training reward").locator("circle")).to_have_count(metrics.step)
            seen.append((page.locator(".under .badge").inner_text(), page.locator(".progress .muted").inner_text()))

    onlooker, short = Onlooker(), {"warmup_steps": 0, "steps": 2, "groups": 1, "samples": 2, "gate_tasks": 2}
    gymc.train(gym, tmp_path / "run", recipe.model_copy(update=short), trackers=[onlooker])
    with onlooker.bench:
        assert seen == [("training", "1 of 2"), ("training", "2 of 2")]
        expect(page.locator(".under .badge")).to_have_text("finished")
    expect(page.locator(".lost")).to_be_visible()


def test_a_live_curve_opens_the_step_under_a_resting_pointer_or_a_tap(page, browser, watched, gym):
    scripted = ScriptedRun(watched.folder / "live", gym, steps=9, groups=2, samples=2)
    for _ in range(3):
        scripted.step(0.5)
    page.goto(f"{watched.url}#/run/live")
    chart = page.get_by_label("Training reward")
    box = chart.locator(".plotted").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 15, box["y"] + 60)
    expect(chart.locator(".readout")).to_contain_text("Step 3")
    scripted.step(0.5)
    expect(chart.locator("circle")).to_have_count(4)
    expect(chart.locator(".readout")).to_be_visible()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#field-step")).to_have_value("4")

    with browser.new_context(has_touch=True) as tablet:
        touched = tablet.new_page()
        touched.goto(f"{watched.url}#/run/live")
        dot = touched.get_by_label("Training reward").locator("circle").nth(1)
        dot.tap(force=True)
        expect(touched.locator("#field-step")).to_have_value("2")


def test_a_live_page_says_when_selected_text_holds_it_still(page, watched, gym):
    scripted = ScriptedRun(watched.folder / "held", gym, steps=9, groups=2, samples=2)
    scripted.step(0.5)
    page.goto(f"{watched.url}#/run/held")
    page.locator("h1").dblclick(position={"x": 9, "y": 9})
    expect(page.locator(".held")).to_be_hidden()
    scripted.step(0.5)
    expect(page.locator(".held")).to_be_visible()
    assert page.evaluate("getSelection().toString()") == "held"
    page.locator(".banner").click()
    expect(page.locator(".progress .muted")).to_have_text("2 of 9")
    expect(page.locator(".held")).to_be_hidden()


def test_one_gate_is_not_compared_with_itself(page, watched, bench, gym):
    ScriptedRun(watched.folder / "begun", gym, gate_tasks=8).gate(0)
    page.goto(f"{watched.url}#/run/begun/changes")
    expect(page.locator(".empty h2")).to_have_text("No later gate yet")
    page.goto(f"{bench.url}#/run/learned/changes?first_at=step-4")
    expect(page.locator(".empty h2")).to_have_text("Before and after are the same gate")
    expect(page.locator(".banner")).to_have_count(0)


def test_a_failed_runs_overview_says_why_and_compare_warns_of_an_agent(page, watched, gym):
    settings = {"steps": 3, "groups": 2, "samples": 2, "gate_tasks": 16}
    silent = lambda task, rng: [Reply(text="no idea")]  # noqa: E731
    agent = ScriptedRun(watched.folder / "agent", gym, silent, harness=True, **settings).finish(0, 0)
    ScriptedRun(watched.folder / "plain", gym, silent, **settings).gate(0)
    unmet = [check for check in agent.gates()[-1].checks if check.outcome != "pass"]
    page.goto(f"{watched.url}#/run/agent")
    assert any(check.outcome == "fail" for check in unmet)
    expect(page.locator(".checks li p.muted:not(.figure *)")).to_have_text([check.why for check in unmet])
    expect(page.locator(".warnings")).to_contain_text("Warning at step 3: every group has had a constant reward")
    expect(page.locator(".notice", has_text="worked as an agent")).to_be_visible()
    expect(page.locator(".notice", has_text="On transfer the last gate")).to_be_visible()

    for show in ("", "answers"):
        page.goto(f"{watched.url}#/compare?first=plain&second=agent&show={show}")
        expect(page.locator(".segments [aria-current]").first).to_contain_text("Paired" if show else "Curves")
        expect(page.locator(".notice").first).to_contain_text("agent worked as an agent, and the other gave plain")


def test_a_figure_reads_as_on_the_card(page, bench):
    values = [number / 400 for number in range(-400, 401)] + [1.005, 2.675, -0.001, 12.125]
    page.goto(bench.url)
    shown = page.evaluate(
        "async (values) => import('./format.js').then((f) => values.map((v) => [f.two(v), f.signed(v), f.share(v)]))",
        values,
    )
    assert shown[values.index(0.125)] == ["0.12", "+0.12", "12%"]
    for value, (plain, signed, percent) in zip(values, shown, strict=True):
        assert [plain, signed] == [two(value, sign).replace("-", "−") for sign in (False, True)]
        assert value < 0 or percent == share(value)


def test_by_rule_names_the_rules_that_the_gate_did_not_test(page, bench, learned, gym):
    tested = {result.rule for result in learned.gates()[-1].rules}
    page.goto(f"{bench.url}#/run/learned/rules")
    untested = page.locator("section", has_text="Not tested")
    expect(untested.locator("td strong")).to_have_text([rule.label for rule in gym.rules() if rule.id not in tested])
    row = untested.locator("tr", has=page.get_by_text(gym.tasks("transfer")[0].cluster, exact=True))
    expect(row).to_contain_text("Its tasks are all in transfer")
    page.locator("#field-text").fill("rule 1")
    expect(page.locator("td:first-child strong")).to_have_text(["Rule 1"])


def test_an_exam_stands_above_the_holdout_and_leads_to_its_answers(page, watched, examined):
    shortcut = examined.gates("exam-members")[-1].overall.shortcut_reward
    page.goto(f"{watched.url}#/run/examined")
    expect(page.locator("h2").first).to_have_text("Exams")
    row = page.locator("tr", has_text="exam “members”")
    expect(row.locator("td.number")).to_contain_text(["12", "0.00", "1.00", "+1.00", f"{shortcut:.2f}"])
    row.get_by_role("link").click()
    pair = page.locator(".pair").first
    expect(pair.locator(".reward")).to_have_text(["0.00", "1.00"])
    expect(pair.locator(".scenario")).to_contain_text("Bring three of them in")
    pair.locator(".reward").first.click()
    expect(page.locator("h1")).to_have_text("Gate step-0 · exam-members")
    page.get_by_role("link", name="Try it").click()
    expect(page.locator("h1")).to_have_text("Try it")
    expect(page.locator(".turn")).to_contain_text("What may the member do?")
    expect(page.get_by_role("button", name="Reject")).to_have_count(0)


def test_what_release_0_2_0_stored_opens_with_its_evaluation(page, released):
    evaluation = gymc.Evaluation.load(released / "evaluation")
    reward = f"{evaluation.result.overall.reward.mean:.2f}"
    with view(released, port=0) as bench:
        page.goto(bench.url)
        row = page.locator("section", has_text="Evaluations").locator("tbody tr").first
        expect(row).to_contain_text(reward)
        row.get_by_role("link").click()
        expect(page.locator(".stat .value").first).to_have_text(reward)
        expect(page.locator(".checks li")).to_have_count(len(evaluation.result.checks))
        for address, holder in {"run/run": ".stats", "gym/corrected/rules": ".norm", "gym/spec/rules": ".norm"}.items():
            page.goto(f"{bench.url}#/{address}")
            expect(page.locator(holder).first).to_be_visible()


def test_an_evaluation_of_a_run_pairs_its_answers_with_the_untrained_models(page, watched, finished):
    evaluation = gymc.evaluate(finished, tasks=4, max_new_tokens=8, out=watched.folder / "again")
    page.goto(f"{watched.url}#/evaluation/again")
    expect(page.locator(".pair")).to_have_count(len(evaluation.episodes))
    expect(page.locator(".pair").first.locator(".side strong")).to_have_text(["step-0", evaluation.result.checkpoint])


def test_an_evaluation_on_an_exam_that_its_gym_lacks_is_paired_too(page, watched, finished, tmp_path):
    (tmp_path / "outside.jsonl").write_text('{"question": "May I bring four guests?", "answer": "no"}\n')
    gymc.evaluate(finished, exam=tmp_path / "outside.jsonl", max_new_tokens=4, out=watched.folder / "outside")
    page.goto(f"{watched.url}#/evaluation/outside")
    expect(page.locator(".pair .scenario")).to_contain_text("May I bring four guests?")
