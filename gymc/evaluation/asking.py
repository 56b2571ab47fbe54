"""Answer a user's own questions from a gym's rules: find the passages, prompt as training did, and cite the rule."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gymc.compiler.rules.trace_wording import WordedFact, WordedStep
from gymc.compiler.tasks.exams.exam_rows import COLUMNS
from gymc.compiler.tasks.exams.exam_tasks import question_prompt
from gymc.compiler.tasks.importing.cells import cell_text
from gymc.compiler.tasks.importing.task_files import SUFFIXES, Header, read_rows
from gymc.compiler.tasks.retrieval import Retriever, RuleExcerpt
from gymc.config import TrainConfig
from gymc.decoding import decode
from gymc.errors import InputError
from gymc.evaluation.local_models import require_unchanged
from gymc.gyms.kinds import open_gym
from gymc.policies.policy import Policy
from gymc.scorers.thinking import without_thinking
from gymc.store.base_models import find_model
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import Checkpoint
from gymc.store.run_folder import RunFolder
from gymc.training.extras import require_train_extra
from gymc.types.frozen import Frozen
from gymc.types.rule import Rule
from gymc.types.task import Message

RULES_SHOWN = 3
NO_PASSAGE = "No passage of the rulebook shares a telling word with the question, so no model was asked."
_YES_OR_NO = re.compile(
    r"(?:^|[.!?,:;]\s+)(?:am|are|is|was|were|do|does|did|can|could|may|might|must|should|shall|will|would|have|has)"
    r"(?:n['’]t)?\b[^.!?]*\??\s*$",
    re.IGNORECASE,
)
_HEADER = Header(lambda names: not names.isdisjoint(COLUMNS["question"]), "no header. Name a column question.")


class Citation(Frozen):
    rule: str
    title: str
    source: str
    page: int | None
    """None in a source that has no pages."""
    passage: str
    """The words of the rule that were found, or that were executed."""


class Trace(Frozen):
    """One thing that the executable rules computed."""

    query: str
    facts: tuple[WordedFact, ...]
    """As the model read them out of the question."""
    steps: tuple[WordedStep, ...]
    answer: str


class Answer(Frozen):
    question: str
    text: str
    """The model's reply without its thinking. Empty if no passage fits, or the model did not reply.

    By the rules it is `yes`, `no`, `unknown` or the computed value, and empty where they abstain.
    """
    citations: tuple[Citation, ...] = ()
    """The rules that were shown: first any that the reply names, and then the best matches."""
    passages: str = ""
    cautions: tuple[str, ...] = ()
    traces: tuple[Trace, ...] = ()
    """Only of an answer by the rules."""
    missing: tuple[str, ...] = ()
    """The facts to ask for, where the rules' answer is `unknown`."""


def read_questions(path: Path) -> list[str]:
    """A table's column of questions, or else each line of the file."""
    if path.suffix.lower() in SUFFIXES:
        rows = list(read_rows(path, _HEADER))
        for row in (row for row in rows if not _HEADER.matches(set(row.cells))):
            raise row.error("has no question. Add one, or remove the row.")
        return [cell_text(row, next(name for name in COLUMNS["question"] if name in row.cells)) for row in rows]
    return [line.strip() for line in decode(path.read_bytes(), path).splitlines() if line.strip()]


def look_up(gym: GymFolder, questions: Sequence[str], most_rules: int) -> list[Answer]:
    """For each question the passages of the rules that match it best, and no text."""
    retriever = Retriever(gym.rules(), gym.manifest.language, _stories_by_rule(gym))
    words, found = gym.manifest.config.exam_words, []
    for question in questions:
        by_rule: dict[str, list[RuleExcerpt]] = {}
        for excerpt in retriever.search(question, words) if retriever.bears_on(question) else ():
            by_rule.setdefault(excerpt.rule.id, []).append(excerpt)
        best = list(by_rule.values())[:most_rules]
        found.append(
            Answer(
                question=question,
                text="",
                citations=tuple(citation_of(own[0].rule, own[0].page, retriever.printed(own)) for own in best),
                passages=retriever.printed(excerpt for own in best for excerpt in own),
                cautions=() if best else (NO_PASSAGE,),
            )
        )
    return found


def _stories_by_rule(gym: GymFolder) -> dict[str, str]:
    """One variant of each story."""
    told: dict[str, dict[str, str]] = {}
    for task in gym.tasks_by_id.values():
        if task.story:
            told.setdefault(task.cluster, {})[task.story] = task.scenario
    return {rule: " ".join(own.values()) for rule, own in told.items()}


def citation_of(rule: Rule, page: int | None, passage: str) -> Citation:
    return Citation(rule=rule.id, title=rule.title, source=rule.source, page=page, passage=passage)


def answers(
    gym: GymFolder, questions: Sequence[str], policy: Policy, most_rules: int, cautions: tuple[str, ...]
) -> list[Answer]:
    found, rules = look_up(gym, questions, most_rules), {rule.id: rule for rule in gym.rules()}
    places = [place for place, answer in enumerate(found) if answer.citations]
    for index, reply in policy.reply([_prompt(gym, found[place]) for place in places]) if places else ():
        shown, text = found[places[index]], without_thinking(reply.text).strip()
        citations = sorted(shown.citations, key=lambda citation: not _names(text, rules[citation.rule]))
        trouble = reply.error or ("The reply was cut off. Raise --max-new-tokens." if reply.truncated else None)
        update = {"text": text, "citations": (*citations,), "cautions": (*filter(None, [trouble]), *cautions)}
        found[places[index]] = shown.model_copy(update=update)
    return found


def _prompt(gym: GymFolder, found: Answer) -> tuple[Message]:
    choices = ("yes", "no", "unknown") if _YES_OR_NO.search(found.question) else ()
    return question_prompt(found.question, choices, (), found.passages, gym.manifest.title, gym.manifest.config)


def _names(text: str, rule: Rule) -> bool:
    """A label that is a bare whole number could be any amount."""
    return not rule.label.isdigit() and bool(re.search(rf"(?<![\w.]){re.escape(rule.label)}(?!\w|\.\d)", text))


def run_cautions(run: RunFolder, checkpoint: Checkpoint) -> tuple[str, ...]:
    gate = next((gate for gate in run.gates() if gate.checkpoint == checkpoint.name), None)
    verb = {"pass": "", "fail": "failed its gate"}.get(gate.outcome if gate else "", "has not passed a gate")
    cautions = [f"This model {verb}, so do not rely on its answers."] if verb else []
    if "question" not in run.gym.manifest.counts.families or run.config.harness:
        cautions.append("It was not trained on questions in this form.")
    return tuple(cautions)


@contextmanager
def local_policy(name: str | None, trained: tuple[RunFolder, Checkpoint] | None, tokens: int) -> Iterator[Policy]:
    """A run's checkpoint, whose base `name` may locate, or else the model `name`. It decodes greedily."""
    require_train_extra()
    from gymc.evaluation.weights import loaded
    from gymc.policies.local.hardware import find_hardware
    from gymc.policies.local.local_policy import LocalPolicy
    from gymc.policies.local.prompting import Prompting
    from gymc.training.fitting import prompting_of

    config, prompting, revision, hardware = TrainConfig(), Prompting(), None, find_hardware()
    if trained:
        run = trained[0]
        require_unchanged(run)
        config, name, revision = run.config, find_model(run.manifest.model, name), run.manifest.model.revision
        prompting = prompting if config.harness else prompting_of(run.gym, open_gym(run.gym), config)
        hardware = find_hardware("cpu" if config.device == "cpu" else "auto", run.manifest.dtype)
    if name is None:
        raise InputError("A gym has no model of its own. Give --model or --endpoint, or name a run.")
    with loaded(name, hardware, revision, None) as weights:
        if trained:
            weights.put_on(trained[0].path / "checkpoints" / trained[1].name)
        yield LocalPolicy(weights.model, tokens, config.batch_tokens, prompting=prompting)
