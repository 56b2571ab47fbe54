"""Gates on questions that people wrote."""

import json
import shutil
from pathlib import Path

import pytest

import gymc
from gymc.evalgates.task_sets import exam_gates
from tests.evalgates.answering import check
from tests.folders import rows
from tests.forging import cover, cover_evaluation, edit_json, edit_rows
from tests.scripted_runs import scripted_run

SHARED = Path(__file__).parents[3] / "shared/exams"
BASELINES = ("commonest", "longest-choice", "choice-most-like-the-passage", "shortcuts", "random")


def write_exam(path, count):
    """The right option is the longest in a quarter of the questions, and in each place a third of the time."""
    with path.open("w") as file:
        for n in range(count):
            options = ["Ochre", "Umber", "Sepia"]
            options[n % 3 if n % 4 == 0 else (n + 1) % 3] += " or crimson"
            row = {"question": f"Which tint, number {n}?", "choices": options, "answer": options[n % 3]}
            print(json.dumps(row | {"rules": [f"Rule {3 + n % 12}"]}), file=file)
    return path


@pytest.fixture(scope="module")
def examined(example, tmp_path_factory):
    folder = tmp_path_factory.mktemp("examined")
    config = gymc.BuildConfig(tasks=80, exam=[str(write_exam(folder / "quiz.jsonl", 36))])
    return gymc.build(example, folder / "gym", config)


def test_the_right_answers_pass_and_the_baselines_earn_what_the_questions_give_them(examined, here):
    done = gymc.evaluate(examined, exam="quiz", baseline="reference")
    assert (done.passed, done.result.split, len(done.episodes), len(done.result.rules)) == (True, "exam-quiz", 36, 12)
    earned = done.result.overall.shortcuts
    assert (earned["commonest answer"], earned["longest choice"]) == pytest.approx((1 / 3, 1 / 4), abs=1e-5)
    assert {gymc.evaluate(examined, exam="quiz", baseline=name).result.outcome for name in BASELINES[:4]} == {"fail"}
    assert gymc.verify(done.path, strict=True) is None


@pytest.mark.parametrize("name", ["sharc", "wfdf-ultimate", "fcc-part97", "sara-tax", "airline-fees"])
def test_on_a_shared_exam_the_right_answers_pass_and_each_baseline_fails(name, here):
    if not (SHARED / name).is_dir():
        pytest.skip("../shared is absent, and its exams with it")
    gym = gymc.build(next((SHARED / name).glob("source.*")), here / "gym", gymc.BuildConfig(tasks=40))
    exam = SHARED / name / "exam.jsonl"
    assert gymc.evaluate(gym, exam=exam, baseline="reference").passed
    assert {gymc.evaluate(gym, exam=exam, baseline=each).result.outcome for each in BASELINES[:3]} == {"fail"}


def test_an_exam_that_is_too_small_says_how_many_questions_would_tell(gym, here):
    result = gymc.evaluate(gym, exam=write_exam(here / "few.jsonl", 4), baseline="reference").result
    assert (result.outcome, result.tasks_needed > 4) == ("inconclusive", True)
    assert "questions would tell" in check(result, "beats guessing").why


def test_with_the_book_closed_no_passage_is_shown_and_the_folder_keeps_what_was_asked(examined, here):
    opened, closed = (
        gymc.evaluate(examined, exam="quiz", baseline="reference", closed_book=each).path for each in (False, True)
    )
    shown = [rows(path / "exams/quiz.jsonl")[0]["prompt"][0]["content"] for path in (opened, closed)]
    assert ["membership card" in prompt for prompt in shown] == [True, False]
    edit_rows(closed / "exams/quiz.jsonl", lambda tasks: tasks[0]["prompt"][0].update(content=shown[0]))
    cover_evaluation(closed)
    assert "evaluation.json: quiz is" in gymc.verify(closed)


def test_two_evaluations_on_an_exam_are_paired_by_question(examined, here):
    first, second = (gymc.evaluate(examined, exam="quiz", baseline=name) for name in ("longest-choice", "reference"))
    found = gymc.compare(first, second)
    assert (found.better, found.overall.tasks, found.overall.second_wins) == ("second", 36, 27)


@pytest.mark.parametrize(
    ("every", "at"), [(False, ["step-0", "step-4"]), (True, ["step-0", "warmup", "step-2", "step-4"])]
)
def test_a_run_with_an_exam_verifies_and_its_card_gives_the_exam_first(examined, tmp_path, every, at):
    run = scripted_run(examined, tmp_path / "run", gate_exams=every)
    assert [gate.checkpoint for gate in exam_gates(run)["quiz"]] == at
    assert gymc.verify(run, strict=True) is None
    assert "| quiz | 36 | 36 cited | none | 0 |" in (examined.path / "README.md").read_text("utf-8")
    card = (run.path / "README.md").read_text("utf-8")
    assert card.index("## Exam: quiz") < card.index("| longest choice | 0.25 |") < card.index("## Gates")
    assert "nothing outside the gym but its exams" in card and "real cases was not measured" not in card
    edit_json(run.path / "gates/step-4.exam-quiz.json", lambda gate: gate["without_rule"].update(accuracy=0.01))
    cover(run.path)
    assert "without_rule.accuracy" in gymc.verify(run.path)


class TestWithAModel:
    @pytest.fixture(scope="class")
    @classmethod
    def run(cls, examined, recipe, tmp_path_factory):
        changes = {"warmup_steps": 2, "steps": 2, "gate_every": 1, "gate_tasks": 6, "max_new_tokens": 4}
        return gymc.train(examined, tmp_path_factory.mktemp("exam") / "run", recipe.model_copy(update=changes))

    def test_a_run_scores_its_exam_first_and_last_and_evaluate_repeats_that(self, run, here):
        first, last = exam_gates(run)["quiz"]
        assert (first.checkpoint, last.checkpoint, last.overall.tasks, last.gain is None) == (
            "step-0",
            "step-2",
            36,
            False,
        )
        assert (last.without_rule.tasks, first.without_rule, run.gates()[-1].without_rule is None) == (36, None, False)
        assert gymc.verify(run, strict=True) is None
        done = gymc.evaluate(run, exam="quiz")
        assert (done.result, gymc.verify(done.path, strict=True)) == (last, None)

    def test_an_exam_that_repeats_train_tasks_cannot_pass(self, run, here):
        trained = [task for task in run.gym.tasks("train") if task.family == "verdict"][:3]
        (here / "seen.jsonl").write_text(
            "".join(json.dumps({"question": task.scenario, "answer": "no"}) + "\n" for task in trained)
        )
        assert gymc.evaluate(run, exam=here / "seen.jsonl").result.trained_on.tasks == 3

    def test_trained_tasks_and_rules_are_recorded_also_after_merge_and_more_training(self, run, example, recipe, here):
        other = gymc.build(example, here / "other", gymc.BuildConfig(tasks=80, seed=3))
        applied = {name for task in run.gym.tasks("train") for name in task.applicable_rules}
        rules = len({task.cluster for task in other.tasks("transfer")} & applied)
        merged, copied = gymc.merge(run), shutil.copytree(run.path / "adapter", here / "copied")
        for weights in ({"model": run.path}, {"model": merged}, {"model": recipe.model, "adapter": copied}):
            result = gymc.evaluate(other, split="transfer", max_new_tokens=1, **weights).result
            assert (result.trained_on.rules, check(result, "is held out").outcome) == (rules, "inconclusive")
        assert gymc.evaluate(run.gym, model=merged, split="transfer", max_new_tokens=1).result.trained_on is None
        changes = {"model": str(merged), "warmup_steps": 0, "steps": 1, "max_new_tokens": 1, "gate_tasks": 270}
        again = gymc.train(other, here / "again", recipe.model_copy(update=changes))
        assert again.gates("transfer")[-1].trained_on.rules == rules > 0
