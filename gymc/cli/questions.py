"""`gymc ask`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import gymc
from gymc.cli.terminal import say, showing_progress
from gymc.errors import InputError
from gymc.evaluation.asking import RULES_SHOWN, Answer, Trace, read_questions


def ask(
    target: Annotated[Path, Argument(help="A run, one of its checkpoints, or a gym.")],
    questions: Annotated[list[str] | None, Argument(metavar="QUESTION", help="In quotes. May be repeated.")] = None,
    file: Annotated[Path | None, Option(help="Questions, one a line, or a table with a column question.")] = None,
    model: Annotated[
        str | None,
        Option(help="A Hugging Face id or a folder. At an endpoint, a model's name. For a run, where its base is."),
    ] = None,
    endpoint: Annotated[str | None, Option(help="The URL of an OpenAI-compatible server.")] = None,
    key_variable: Annotated[str | None, Option(help="The environment variable that holds the endpoint's key.")] = None,
    by_rules: Annotated[
        bool, Option("--by-rules", help="The endpoint's model only reads the facts, and the executable rules answer.")
    ] = False,
    batch: Annotated[Path | None, Option(help="As --by-rules, with the model reached by batch files here.")] = None,
    rules: Annotated[int, Option(help="Most rules to show the model.")] = RULES_SHOWN,
    max_new_tokens: Annotated[int, Option(help="Longest reply, in tokens.")] = 512,
    as_json: Annotated[bool, Option("--json", help="Print each answer as a line of JSON, with its passages.")] = False,
) -> None:
    """Answer questions from the rules, and give the rule and page. Exits 1 if a question got no answer."""
    asked = [*(questions or ()), *(read_questions(file) if file else ())]
    if key_variable and endpoint is None:
        raise InputError("--key-variable: means nothing without --endpoint. Add that, or leave it out.")
    with showing_progress() as progress:
        found = gymc.ask(
            target,
            asked,
            model=model,
            endpoint=None if endpoint is None else gymc.Endpoint(endpoint, model, key_variable=key_variable),
            by_rules=by_rules,
            batch=batch,
            rules=rules,
            max_new_tokens=max_new_tokens,
            progress=progress,
        )
    for answer in found:
        say(
            *(
                [answer.model_dump_json()]
                if as_json
                else _lines(answer, several=len(found) > 1, by_rules=by_rules or bool(batch))
            )
        )
    if not all(answer.text for answer in found):
        raise Exit(1)


def _lines(answer: Answer, *, several: bool, by_rules: bool) -> Iterator[str]:
    yield from [f"> {answer.question}"] * several
    yield from answer.text.splitlines() or ["The rules abstain."] * by_rules
    yield from (f"  Ask for     {fact}" for fact in answer.missing)
    first, other = ("Rule", "Also used") if answer.traces else ("See", "See") if by_rules else ("Rule", "Also shown")
    for place, each in enumerate(answer.citations):
        title = f" ({each.title})" if each.title not in ("", each.rule) else ""
        page = f", page {each.page}" if each.page else ""
        yield f"  {other if place else first:<11} {each.rule}{title}{page}"
    yield from (line for trace in answer.traces for line in _trace_lines(trace))
    yield from (f"  Caution     {caution}" for caution in answer.cautions)
    yield from [""] * several


def _trace_lines(trace: Trace) -> Iterator[str]:
    yield f"  Computed    {trace.query} → {trace.answer}"
    for fact in trace.facts:
        yield f"    Fact      {fact.words.rstrip('.')}: {fact.value or 'not stated'}"
    for step in trace.steps:
        place = ", ".join(filter(None, (step.rule, step.clause)))
        yield f"    Step      {f'[{place}] ' if place else ''}{step.words.rstrip('.')}: {step.value or 'unknown'}"
