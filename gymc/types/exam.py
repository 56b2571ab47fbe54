"""Questions that people wrote, which a model is tested on and never trained on."""

from __future__ import annotations

from typing import Literal

from gymc.types.frozen import Frozen

PassageSource = Literal["given", "cited", "retrieved", "none"]


class ExamQuestion(Frozen):
    """One row of an exam, before it has a prompt."""

    id: str
    text: str
    answer: str
    """In a multiple-choice question, the text of the right option."""
    options: tuple[str, ...] = ()
    cited: tuple[str, ...] = ()
    """Labels of rules, as the row gives them."""
    passage: str = ""


class ExamReport(Frozen):
    """What `audit.json` says of one exam."""

    questions: int
    passages: dict[PassageSource, int]
    """How many questions got their passage in each way."""
    unresolved: dict[str, int]
    """Citations that name no rule of the book, or several, with how many questions give each."""
    train_left_out: int = 0
    """Train tasks that nearly repeat a question, with their twins."""
