"""`gymc evaluate` and `gymc compare`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import gymc
from gymc.api import compare as comparing
from gymc.cli import last_gym
from gymc.cli.evaluation_output import of_comparison, of_evaluation, show
from gymc.cli.gate_output import WORST_RULES
from gymc.cli.terminal import showing_progress
from gymc.endpoints.client import Endpoint
from gymc.endpoints.structured.batch_files import BatchFolder
from gymc.errors import InputError
from gymc.policies.endpoint import EndpointPolicy
from gymc.store.gym_folder import GymFolder

RULES = "rules"
Splits = Annotated[
    list[str] | None, Option(help="holdout, transfer, train or all. Repeat it for several.", show_default="holdout")
]
Tasks = Annotated[int | None, Option(help="Most tasks from each split. Another size cannot pass.")]
Rollouts = Annotated[int | None, Option(help="Episodes for each task.", show_default="1")]
Temperature = Annotated[float | None, Option(help="0 is greedy.", show_default="0, or 0.9 with several rollouts")]
Tokens = Annotated[int | None, Option("--max-new-tokens", "--max-tokens", help="Longest reply, in tokens.")]
AsJson = Annotated[bool, Option("--json", help="Print every figure as JSON.")]


def evaluate(
    target: Annotated[
        Path | None, Argument(help="A run, one of its checkpoints, or a gym.", show_default="the gym last built here")
    ] = None,
    model: Annotated[
        str | None,
        Option(help="A Hugging Face id or a folder. At an endpoint, a model's name. For a run, where its base is."),
    ] = None,
    adapter: Annotated[Path | None, Option(help="A PEFT adapter, a run or a checkpoint to put on the model.")] = None,
    checkpoint: Annotated[str | None, Option(help="Which of a run's, such as warmup.", show_default="the last")] = None,
    endpoint: Annotated[str | None, Option(help="The URL of an OpenAI-compatible server.")] = None,
    baseline: Annotated[
        str | None, Option(help="reference, shortcuts, commonest, random, echo, always:TEXT, or for an exam rules.")
    ] = None,
    batch: Annotated[Path | None, Option(help="For --baseline rules: reach the model by batch files here.")] = None,
    agent_program: Annotated[
        str | None, Option(help="A command that answers in the harness's folder. It runs with your rights.")
    ] = None,
    split: Splits = None,
    exam: Annotated[
        list[str] | None,
        Option(metavar="FILE|NAME", help="People's questions: a file, or one of the gym's. Repeatable."),
    ] = None,
    closed_book: Annotated[bool, Option("--closed-book", help="Show no passage with an exam's questions.")] = False,
    without_rule: Annotated[
        bool | None,
        Option(
            "--without-rule/--with-rule-only",
            help="Ask again with unrelated passages, and report the difference.",
            show_default="for a run's last checkpoint",
        ),
    ] = None,
    tasks: Tasks = None,
    rollouts: Rollouts = None,
    temperature: Temperature = None,
    max_new_tokens: Tokens = None,
    seed: Annotated[int, Option(help="Seed of the sampling.")] = 0,
    harness: Annotated[
        bool | None, Option(help="Answer as an agent, by writing a file.", show_default="as a run was trained")
    ] = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="A setting of the gym, such as tries=6.")
    ] = None,
    config: Annotated[Path | None, Option(help="A TOML file whose gate_ limits in [train] apply to a gym.")] = None,
    vllm_url: Annotated[str | None, Option(help="Sample a run or a local model with this vLLM server.")] = None,
    key_variable: Annotated[str | None, Option(help="The environment variable with the endpoint's key.")] = None,
    concurrency: Annotated[int, Option(help="Most requests open at once.")] = 8,
    timeout: Annotated[float, Option(help="Seconds to wait for one reply, or for an agent program.")] = 300,
    retries: Annotated[int, Option(help="Further tries after a fault.")] = 8,
    text_tools: Annotated[bool, Option("--text-tools", help="List tools in the prompt, not in the request.")] = False,
    log: Annotated[Path | None, Option(help="Append every request and reply to this JSONL file.")] = None,
    judge: Annotated[str | None, Option(help="The URL of a server whose model gives a second opinion.")] = None,
    judge_model: Annotated[str | None, Option(help="The name of the judge's model.")] = None,
    judge_key_variable: Annotated[str | None, Option(help="The environment variable with the judge's key.")] = None,
    out: Annotated[Path | None, Option(help="Folder for the result.", show_default="evaluations/NAME-N")] = None,
    resume: Annotated[
        bool, Option("--resume", help="Reuse the replies of the same evaluation, finished or not.")
    ] = False,
    rules: Annotated[int, Option(min=0, help="How many of the worst rules to list.")] = WORST_RULES,
    as_json: AsJson = False,
) -> None:
    """Score a run, a model or an endpoint. Exits 0 only if the gate passes."""
    _require("--endpoint", endpoint, key_variable=key_variable, text_tools=text_tools, log=None if judge else log)
    _require("--judge", judge, judge_model=judge_model, judge_key_variable=judge_key_variable)

    def connect(url: str, name: str | None, key: str | None) -> Endpoint:
        return Endpoint(url, name, key_variable=key, timeout=timeout, retries=retries, concurrency=concurrency, log=log)

    served = None if endpoint is None else connect(endpoint, model, key_variable)
    if baseline == RULES:
        return _rules_baseline(target or last_gym.recall(), exam or (), served, batch, model, out, as_json)
    _require(f"--baseline {RULES}", None, batch=batch)
    with showing_progress() as progress:
        done = gymc.evaluate(
            target or last_gym.recall(),
            model=model if served is None else None,
            adapter=adapter,
            checkpoint=checkpoint,
            endpoint=served and EndpointPolicy(served, text_tools=text_tools),
            baseline=baseline,
            agent_program=None if agent_program is None else gymc.AgentProgram(agent_program, timeout=timeout),
            split=split or None,
            exam=exam or (),
            closed_book=closed_book,
            without_rule=without_rule,
            tasks=tasks,
            rollouts=1 if rollouts is None else rollouts,
            temperature=temperature,
            max_new_tokens=max_new_tokens,
            seed=seed,
            harness=harness,
            gym_settings=dict(map(_setting, settings or ())),
            config=gymc.load_config(config) if config else None,
            vllm_url=vllm_url,
            judge=None if judge is None else connect(judge, judge_model, judge_key_variable),
            out=out,
            resume=resume,
            progress=progress,
        )
    if as_json:
        conditions = done.record.model_dump(mode="json", include={"gym", "conditions", "judge", "temperature_refused"})
        print(json.dumps(done.findings.model_dump(mode="json") | conditions | {"path": str(done.path)}, indent=2))
    else:
        show(of_evaluation(done, rules))
    raise typer.Exit(not done.passed)


def _rules_baseline(
    target: Path,
    exams: Sequence[str],
    served: Endpoint | None,
    batch: Path | None,
    model: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """It measures the compiler and gates nothing, so it exits 0."""
    from gymc.evaluation.planning import exams_of
    from gymc.evaluation.resuming import EVALUATIONS
    from gymc.evaluation.rules_baseline import sit_exams

    source = served or (BatchFolder(batch, model) if batch else None)
    if not exams or source is None or (served and batch):
        raise InputError(f"--baseline {RULES}: needs --exam, and one of --endpoint and --batch to read the facts.")
    gym = GymFolder(target)
    gym.require_intact()
    folder = out or EVALUATIONS / f"{gym.path.resolve().name}-rules"
    with showing_progress() as progress:
        result = sit_exams(gym, exams_of(gym, exams, False, progress), source, folder, progress)
    lines = [f"{name}: {own}." for name, own in result.exams.items()]
    if as_json:
        print(json.dumps(result.model_dump(mode="json") | {"path": str(folder)}, indent=2))
    else:
        show([*lines, f"Each answer is in {folder / 'answers.jsonl'}."])


def _require(flag: str, value: str | None, **dependents: Any) -> None:
    for name, given in dependents.items():
        if given and value is None:
            raise InputError(f"--{name.replace('_', '-')}: means nothing without {flag}. Add that, or leave it out.")


def _setting(text: str) -> tuple[str, str]:
    name, sign, value = text.partition("=")
    if not sign or not name.strip():
        raise InputError(f"--set {text}: not a setting. Write NAME=VALUE.")
    return name.strip().replace("-", "_"), value.strip()


def compare(
    first: Annotated[str, Argument(help="An evaluation, a run, a checkpoint, a model or an endpoint's URL.")],
    second: Annotated[str, Argument(help="Another.")],
    gym: Annotated[Path | None, Option(help="The gym, if neither brings one or to use another.")] = None,
    split: Splits = None,
    tasks: Tasks = None,
    rollouts: Rollouts = None,
    temperature: Temperature = None,
    max_new_tokens: Tokens = None,
    as_json: AsJson = False,
) -> None:
    """Compare two runs, models or evaluations on the same tasks."""
    with showing_progress() as progress:
        comparison = comparing.compare(
            first,
            second,
            gym=gym,
            split=split or None,
            tasks=tasks,
            rollouts=rollouts,
            temperature=temperature,
            max_new_tokens=max_new_tokens,
            progress=progress,
        )
    if as_json:
        print(json.dumps(comparison.model_dump(mode="json"), indent=2))
    else:
        show(of_comparison(comparison))
