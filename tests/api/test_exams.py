import json
import shutil

import openpyxl
import pytest

import gymc
from gymc.compiler.tasks.exams.exam_rows import read_exam
from gymc.compiler.tasks.exams.stored_exams import exam_for
from gymc.types.exam import ExamQuestion

BOOK = """# Orchard rules

## Rule 1. Ladders

A picker must not climb a ladder that is taller than 4 metres, unless a second picker holds it.

## Rule 2. Dogs

A visitor must keep a dog on a lead.

## Rule 3. Crates

A picker must not stack more than 5 crates.

## Rule 4. Tractors

A driver must not drive a tractor faster than 15 km/h.
"""
CRATES = ExamQuestion(
    id="1", text="How many crates, at most?", answer="Five", options=("Four, or fewer", "Five", "Six"), cited=("1.10",)
)


def written(folder, name, text, encoding="utf-8"):
    (folder / name).write_text(text, encoding)
    return folder / name


def jsonl(folder, *rows, name="quiz.jsonl"):
    return written(folder, name, "".join(json.dumps(row) + "\n" for row in rows))


def built(folder, *exams, **settings):
    config = gymc.BuildConfig(exam=exams, **settings)
    return gymc.build(written(folder, "orchard.md", BOOK), folder / "gym", config)


def audit_of(gym):
    return json.loads((gym.path / "audit.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'question,choices,answer,rules\n"How many crates, at most?","Four, or fewer|Five|Six",Five,1.10\n'),
        (
            "a.csv",
            "Quiz\n\nQUESTION;A;B;C;D;Correct Answer;Rule\nHow many crates, at most?;Four, or fewer;Five;Six;;b;1.10",
        ),
        (
            "a.txt",
            "Rules\tOption 1\tOption 2\tOption 3\tQuestion\tKey\n"
            "1.10\tFour, or fewer\tFive\tSix\tHow many crates, at most?\t(B)",
        ),
        (
            "a.csv",
            'question,options,answer,rule\n"How many crates, at most?","A) Four, or fewer B) Five C) Six",B) Five,1.10',
        ),
        ("a.csv", 'question,answer,rule\n"How many crates, at most?\nA. Four, or fewer\nB. Five\nC. Six",B,1.10'),
        (
            "a.jsonl",
            '{"Question": "How many crates, at most?", "choices": ["Four, or fewer", "Five", "Six"], "answer": '
            '"five.", "rules": [1.10]}',
        ),
        (
            "a.json",
            '[{"question": "How many crates, at most?", "options": {"A": "Four, or fewer", "B": "Five", "C": "Six"}, '
            '"answer": "B", "rules": 1.10}]',
        ),
    ],
)
def test_a_question_reads_the_same_however_it_was_saved(tmp_path, name, text):
    assert read_exam(written(tmp_path, name, text, "utf-16" if name == "a.txt" else "utf-8")) == [CRATES]


def test_a_workbook_is_read_as_its_user_sees_it(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this quiz"])
    sheet = book.create_sheet("Quiz")
    for row in (
        ["Autumn quiz"],
        [],
        ["Question", "Answer", "Rule"],
        ["Share?", 0.2, 1.1],
        ["Fee?", 12.5, 3],
        ["So?", True],
    ):
        sheet.append(row)
    sheet["B4"].number_format, sheet["C4"].number_format, sheet["B5"].number_format = "0%", "0.00", '"$"#,##0.00'
    book.save(tmp_path / "quiz.xlsx")
    found = [(question.answer, question.cited) for question in read_exam(tmp_path / "quiz.xlsx")]
    assert found == [("20%", ("1.10",)), ("$12.50", ("3",)), ("True", ())]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"choices": ["B", "A"], "answer": "A"}, "could be option A or B"),
        ({"choices": ["red", "red", "blue"], "answer": "red"}, "could be option A or B"),
        ({"choices": ["red", "blue"], "answer": 1}, "could count from 0 or 1"),
        ({"choices": ["red", "blue"], "answer": "C"}, "is none of its options"),
        ({"choices": ["red", "blue"], "answer": "A) blue"}, "is none of its options"),
        ({"choices": "red, white, and blue", "answer": "A"}, "cannot be told apart"),
        ({"a": "red", "c": "blue", "answer": "A"}, "an option before C is empty"),
        ({"choices": ["red"], "answer": "red"}, "only one option"),
        ({"answer": " "}, "has no answer"),
        ({"key": "red", "solution": "blue"}, "both key and solution could be the answer"),
        ({"id": 1, "answer": "red"}, "has the id 1, as line 1 has"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_row_and_cause(tmp_path, row, cause):
    exam = jsonl(tmp_path, {"question": "May I?", "answer": "yes"}, {"question": "Which colour?"} | row)
    with pytest.raises(gymc.InputError, match=f"quiz.jsonl: line 2: .*{cause}"):
        read_exam(exam)


@pytest.fixture(scope="module")
def examined(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examined")
    exam = jsonl(
        folder,
        {"question": "May my spaniel run free?", "answer": "No", "rules": ["2"], "passage": "Spaniels stay leashed."},
        {"question": "May my spaniel sit?", "answer": "unknown", "rules": ["rule 2(a)", "Rule 9"]},
        {"id": "fast", "question": "How fast may tractors go?", "choices": ["15 km/h", "25 km/h"], "answer": "A"},
        {"question": "Xylophones?", "answer": "3"},
    )
    return built(folder, exam, exam_words=15)


def test_a_question_is_shown_with_its_passage_else_its_rules_else_what_retrieval_finds(examined):
    given, cited, retrieved, bare = (task.prompt[0].content for task in examined.exams()["quiz"])
    assert "Spaniels stay leashed." in given and "on a lead" not in given
    assert "Rule 2 Dogs\nA visitor must keep a dog on a lead." in cited and "tractor" not in cited
    assert "faster than 15 km/h" in retrieved and "crates" not in retrieved
    assert retrieved.endswith("Question: How fast may tractors go?\nA. 15 km/h\nB. 25 km/h")
    assert "by the rules of Orchard rules" in bare
    assert given.partition("\n")[0] == cited.partition("\n")[0], "the instruction must not give the answer away"
    report = audit_of(examined)["exams"]["quiz"]
    assert report["passages"] == {"given": 1, "cited": 1, "retrieved": 1, "none": 1}
    assert report["unresolved"] == {"Rule 9": 1}


def test_an_exam_is_whole_hashed_and_in_no_split(examined, tmp_path):
    tasks = examined.exams()["quiz"]
    assert [task.task_id for task in tasks] == ["quiz/1", "quiz/2", "quiz/fast", "quiz/4"]
    assert [gymc.score(task, task.reference_response).reward for task in tasks] == [1] * 4
    assert [gymc.score(tasks[0], response).reward for response in ("No idea", "No, it may not.")] == [0, 1]
    assert examined.tasks_by_id.keys().isdisjoint(task.task_id for task in tasks)
    assert gymc.verify(examined, strict=True) is None
    assert not any(str(examined.path.parent) in file.read_text("utf-8") for file in examined.path.rglob("*.*"))
    copy = shutil.copytree(examined.path, tmp_path / "gym")
    (copy / "exams/quiz.jsonl").write_text("")
    assert "quiz.jsonl" in gymc.verify(copy)


def test_with_the_book_closed_no_prompt_has_a_passage(examined):
    name, tasks = exam_for(examined, "quiz", closed_book=True)
    assert name == "quiz" and [task.task_id for task in tasks] == [task.task_id for task in examined.exams()["quiz"]]
    assert [task.prompt[0].content.count("\n\n") for task in tasks] == [1] * 4


def test_a_rebuild_keeps_an_exam_until_its_file_in_the_gym_is_removed(tmp_path):
    exam = jsonl(tmp_path, {"question": "May my spaniel run free?", "answer": "no", "rules": ["2"]})
    first = built(tmp_path, exam).manifest.files
    exam.unlink()
    assert built(tmp_path).manifest.files == first
    (tmp_path / "gym/exams/quiz.jsonl").unlink()
    assert built(tmp_path).exams() == {}


def test_a_train_task_that_nearly_repeats_a_question_is_left_out_and_counted(tmp_path):
    before = built(tmp_path).tasks("train")
    task = max((task for task in before if task.twin and task.family == "verdict"), key=lambda task: len(task.scenario))
    gym = built(tmp_path, jsonl(tmp_path, {"question": f"{task.scenario.upper()} Is that so?", "answer": "no"}))
    gone = {each.task_id for each in before} - {each.task_id for each in gym.tasks("train")}
    assert {task.task_id, task.twin} <= gone
    assert {each.cluster for each in before if each.task_id in gone} == {task.cluster}
    assert audit_of(gym)["exams"]["quiz"]["train_left_out"] == len(gone)


def test_the_flag_repeats_and_two_files_never_share_a_name(tmp_path, here):
    from typer.testing import CliRunner

    from gymc.cli.app import app

    row, book = {"question": "May my spaniel run free?", "answer": "no"}, written(here, "orchard.md", BOOK)
    one, two = jsonl(here, row, name="a,b.jsonl"), jsonl(here, row, row, name="c.jsonl")
    shown = CliRunner().invoke(app, ["build", str(book), "--exam", str(one), "--exam", str(two)]).stdout
    assert "a-b: 1 questions" in shown and "c: 2 questions" in shown
    with pytest.raises(gymc.InputError, match="same name"):
        built(tmp_path, two, written(here, "C.csv", "question,answer\nMay I?,no"))


@pytest.mark.parametrize("name", ["quiz.csv", "quiz.txt"])
def test_questions_given_as_a_source_are_pointed_to_the_flag(tmp_path, name):
    with pytest.raises(gymc.InputError, match="give the file to --exam"):
        gymc.build(written(tmp_path, name, "Question\tAnswer\n1. May I?\tno\n", "utf-16"), tmp_path / "gym")


def test_imported_rows_with_short_references_or_options_are_right_or_wrong(tmp_path):
    rows = [
        {"task_id": f"n{n}", "prompt": f"Does pier {n} take boats of {n * 7} tonnes?", "reference_response": word}
        for n, word in enumerate(["No", "Yes"] * 10)
    ]
    rows.append({"task_id": "c", "prompt": "Which flag?", "choices": ["red", "blue"], "reference_response": "B"})
    tasks = gymc.build(jsonl(tmp_path, *rows), tmp_path / "gym").tasks_by_id
    assert [gymc.score(tasks["n0"], response).reward for response in ("No idea", "No.")] == [0, 1]
    assert tasks["c"].prompt[0].content == "Which flag?\nA. red\nB. blue"
    assert [gymc.score(tasks["c"], response).reward for response in ("A", "blue")] == [0, 1]
