"""Give each question of an exam its passage and its prompt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from gymc.compiler.tasks.draft import answer
from gymc.compiler.tasks.importing.option_cells import lettered
from gymc.compiler.tasks.retrieval import Retriever
from gymc.config import BuildConfig
from gymc.scorers.short_answer import is_short
from gymc.types.exam import ExamQuestion, ExamReport, PassageSource
from gymc.types.task import Message, Task

ORIGIN = "exam"
_YES_NO = ("yes", "no", "unknown")
_FORMS = {
    ("yes", "no"): "Answer yes or no.",
    _YES_NO: "Answer yes or no, or unknown if that turns on a fact that is not given.",
    ("true", "false"): "Answer true or false.",
}


def exam_tasks(
    name: str, questions: Sequence[ExamQuestion], retriever: Retriever, config: BuildConfig, title: str
) -> tuple[list[Task], ExamReport]:
    """One task for each question, in order."""
    fixed = fixed_answers(questions)
    tasks, sources, unresolved = [], Counter[PassageSource](), Counter[str]()
    for question in questions:
        cited = {label: retriever.cited(label, config.exam_words) for label in question.cited}
        unresolved.update(label for label, excerpts in cited.items() if not excerpts)
        source: PassageSource
        source, passage = ("given", question.passage) if question.passage else ("cited", "")
        if not passage and not (passage := retriever.printed(e for excerpts in cited.values() for e in excerpts)):
            found = retriever.search("\n".join((question.text, *question.options)), config.exam_words)
            source, passage = "retrieved" if found else "none", retriever.printed(found)
        sources[source] += 1
        task = question_task(question, fixed, passage, title, config)
        tasks.append(
            task.model_copy(
                update={
                    "task_id": f"{name}/{question.id}",
                    "applicable_rules": tuple(dict.fromkeys(found[0].rule.id for found in cited.values() if found)),
                    "answer": task.answer | {"passage": passage, "passage_source": source, "cited": [*question.cited]},
                }
            )
        )
    return tasks, ExamReport(questions=len(tasks), passages=dict(sources), unresolved=dict(unresolved))


def fixed_answers(questions: Sequence[ExamQuestion]) -> list[tuple[str, ...]]:
    """The sets of answers that the exam's open questions use, so that no instruction gives its own answer away."""
    given = {_word(question) for question in questions if not question.options}
    return [_YES_NO if "unknown" in given else _YES_NO[:2], ("true", "false")]


def _word(question: ExamQuestion) -> str:
    return question.answer.casefold().rstrip(".")


def question_task(
    question: ExamQuestion, fixed: Sequence[tuple[str, ...]], passage: str, title: str, config: BuildConfig
) -> Task:
    """A short answer is right or wrong. A longer one is scored as a `statement`."""
    choices = question.options or next((each for each in fixed if _word(question) in each), ())
    text = _word(question) if choices and not question.options else question.answer
    is_long = not question.options and not is_short(text)
    return Task(
        task_id=question.id,
        family="statement" if is_long else "question",
        prompt=question_prompt(question.text, choices, question.options, passage, title, config, is_long=is_long),
        scenario=question.text,
        reference_response=lettered(choices)[choices.index(text)] if question.options else text,
        applicable_rules=(),
        answer=answer(text) | ({"options": [*choices]} if question.options else {}),
        choices=choices,
        origin=ORIGIN,
    )


def question_prompt(
    question: str,
    choices: tuple[str, ...],
    options: Sequence[str],
    passage: str,
    title: str,
    config: BuildConfig,
    *,
    is_long: bool = False,
) -> tuple[Message]:
    """In the words of the `question` family, so that a model meets here what it was trained on."""
    form = "End with the answer alone: a number with its unit, or a few words."
    form = "Answer with the letter of the right option." if options else _FORMS.get(choices, form)
    shown = passage if config.book == "open" else ""
    parts = (
        config.instruction,
        f"Answer the question by {'these passages' if shown else f'the rules of {title}'}. "
        + ("Answer in a sentence or two." if is_long else form),
        shown,
        "\n".join((f"Question: {question}", *lettered(options))),
    )
    return (Message(role="user", content="\n\n".join(filter(None, parts))),)


def questions_of(name: str, tasks: Sequence[Task]) -> list[ExamQuestion]:
    """What a stored exam was made from, so that it can be set again on other rules or with the book closed."""
    return [
        ExamQuestion(
            id=task.task_id.removeprefix(f"{name}/"),
            text=task.scenario,
            answer=task.answer["text"],
            options=task.answer.get("options", ()),
            cited=task.answer["cited"],
            passage=task.answer["passage"] if task.answer["passage_source"] == "given" else "",
        )
        for task in tasks
    ]
