"""`gymc ask`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any, overload

from gymc.endpoints.client import Endpoint
from gymc.endpoints.structured.batch_files import BatchFolder
from gymc.errors import InputError
from gymc.evaluation.asking import RULES_SHOWN, Answer, answers, local_policy, run_cautions
from gymc.evaluation.asking_rules import answers_by_rules
from gymc.evaluation.local_models import find_checkpoint
from gymc.policies.endpoint import EndpointPolicy
from gymc.policies.policy import Policy
from gymc.progress import SILENT, Progress
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder

Target = RunFolder | GymFolder | str | Path


@overload
def ask(target: Target, question: str, **options: Any) -> Answer: ...
@overload
def ask(target: Target, question: Sequence[str], **options: Any) -> list[Answer]: ...
def ask(  # type: ignore[misc]
    target: Target,
    question: str | Sequence[str],
    *,
    model: str | Path | Policy | None = None,
    endpoint: str | Endpoint | None = None,
    by_rules: bool = False,
    batch: str | Path | None = None,
    rules: int = RULES_SHOWN,
    max_new_tokens: int = 512,
    progress: Progress = SILENT,
) -> Answer | list[Answer]:
    """Answer a question, or each of a list, from the passages that match it best, of at most `rules` rules.

    A run answers with its adapter. A gym needs `model` or `endpoint`, as in `evaluate`.

    With `by_rules`, the model at `endpoint` only reads the facts, and the executable rules answer or abstain. `batch`
    does the same through files in that folder, and raises RepliesAwaited until the replies are there.
    """
    questions = [question] if isinstance(question, str) else list(question)
    if not questions or not all(each.strip() for each in questions):
        raise InputError("No question was given. Write one, or give --file.")
    if min(rules, max_new_tokens) < 1:
        raise InputError("--rules and --max-new-tokens: each must be at least 1.")
    path = target.path if isinstance(target, RunFolder | GymFolder) else Path(target)
    trained = find_checkpoint(path)
    gym = trained[0].gym if trained else GymFolder(path)
    gym.require_intact()
    if not gym.manifest.counts.rules:
        raise InputError(f"{path}: has no rules to answer from. Give a gym of a rulebook or a spec, or a run on one.")
    name = str(model) if isinstance(model, str | Path) else None
    served = Endpoint(endpoint, name) if isinstance(endpoint, str) else endpoint
    if by_rules or batch is not None:
        source = served if batch is None else BatchFolder(Path(batch), name)
        if source is None or (served and batch is not None):
            raise InputError("--by-rules: needs one of --endpoint and --batch, for the model that reads the facts.")
        found = answers_by_rules(gym, questions, source, rules, progress)
    elif served is not None:
        found = answers(gym, questions, EndpointPolicy(served, max_new_tokens), rules, ())
    elif model is None or isinstance(model, str | Path):
        with local_policy(name, trained, max_new_tokens) as policy:
            found = answers(gym, questions, policy, rules, run_cautions(*trained) if trained else ())
    else:
        found = answers(gym, questions, model, rules, ())
    return found[0] if isinstance(question, str) else found
