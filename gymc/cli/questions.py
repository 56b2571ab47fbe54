"""`gymc ask`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import gymc
from gymc.cli.terminal import say
from gymc.evaluation.asking import Answer, read_questions


def ask(
    target: Annotated[Path, Argument(help="A run, one of its checkpoints, or a gym.")],
    questions: Annotated[list[str] | None, Argument(metavar="QUESTION", help="In quotes. May be repeated.")] = None,
    file: Annotated[Path | None, Option(help="Questions, one a line, or a table with a column question.")] = None,
    model: Annotated[
        str | None,
        Option(help="A Hugging Face id or a folder. At an endpoint, a model's name. For a run, where its base is."),
    ] = None,
    endpoint: Annotated[str | None, Option(help="The URL of an OpenAI-compatible server.")] = None,
    rules: Annotated[int, Option(help="Most rules to show the model.")] = 3,
    max_new_tokens: Annotated[int, Option(help="Longest reply, in tokens.")] = 512,
    as_json: Annotated[bool, Option("--json", help="Print each answer as a line of JSON, with its passages.")] = False,
) -> None:
    """Answer questions from the rules, and give the rule and page. Exits 1 if a question got no answer."""
    asked = [*(questions or ()), *(read_questions(file) if file else ())]
    found = gymc.ask(target, asked, model=model, endpoint=endpoint, rules=rules, max_new_tokens=max_new_tokens)
    for answer in found:
        say(*([answer.model_dump_json()] if as_json else _lines(answer, several=len(found) > 1)))
    if not all(answer.text for answer in found):
        raise Exit(1)


def _lines(answer: Answer, *, several: bool) -> Iterator[str]:
    yield from [f"> {answer.question}"] * several
    yield from answer.text.splitlines()
    for place, each in enumerate(answer.citations):
        title = f" ({each.title})" if each.title not in ("", each.rule) else ""
        page = f", page {each.page}" if each.page else ""
        yield f"  {'Also shown' if place else 'Rule':<11} {each.rule}{title}{page}"
    yield from (f"  Caution     {caution}" for caution in answer.cautions)
    yield from [""] * several
