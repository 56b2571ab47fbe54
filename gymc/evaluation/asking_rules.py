"""Answer a user's own questions by a gym's executable rules, with the trace. A model only reads the facts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gymc.compiler.rules.evaluator import FALSE, Evaluator
from gymc.compiler.rules.judge import Bench
from gymc.compiler.rules.nodes import TRUTH
from gymc.compiler.rules.program import PRIVATE, Provision, Variable
from gymc.compiler.rules.search import TooHardError, box_of
from gymc.compiler.rules.trace_wording import worded_facts, worded_steps
from gymc.compiler.tasks.draft import heading
from gymc.endpoints.client import Endpoint
from gymc.endpoints.structured.batch_files import BatchFolder
from gymc.errors import InputError
from gymc.evaluation.asking import Answer, Citation, Trace, citation_of, look_up
from gymc.evaluation.fact_reading import UNKNOWN, FactReader, Inquiry, QueryRun, Reading, has_executable_rules
from gymc.progress import Progress
from gymc.store.gym_folder import GymFolder
from gymc.store.reviews import read_reviews, subject_of
from gymc.types.rule import Rule

NO_QUERY = "No executable rule fits the question."
UNSETTLED = "What the rules give on these facts does not settle the question."


def answers_by_rules(
    gym: GymFolder, questions: Sequence[str], source: Endpoint | BatchFolder, most_rules: int, progress: Progress
) -> list[Answer]:
    """Where no rule was run, the answer has no text, and cites the passages that match best."""
    if not has_executable_rules(gym):
        raise InputError(f"{gym.path}: has no executable rules to answer by. Build it with an author or a spec.")
    with TemporaryDirectory() as folder:  # Questions may be private, so no reply is kept.
        readings = FactReader(gym).read([*map(Inquiry, questions)], source, Path(folder) / "replies.jsonl", progress)
    rules = {rule.id: rule for rule in gym.rules()}
    reviews = read_reviews(gym.path).by_subject()
    rejected = {
        name for name, rule in rules.items() if (own := reviews.get(subject_of(rule))) and own.decision == "rejected"
    }
    return [
        _answer(found.question, reading, rules, rejected)
        if reading.runs
        else found.model_copy(update={"cautions": tuple(reading.problems) or (NO_QUERY,)})
        for found, reading in zip(look_up(gym, questions, most_rules), readings, strict=True)
    ]


def _answer(question: str, reading: Reading, rules: Mapping[str, Rule], rejected: Set[str]) -> Answer:
    """As in an exam, the rules abstain if their runs give two answers."""
    runs = sorted(reading.runs, key=lambda run: _said(run) in (None, UNKNOWN))
    said = [each for each in dict.fromkeys(map(_said, runs)) if each]
    decided = [each for each in said if each != UNKNOWN] or said
    text, cautions = decided[0] if len(decided) == 1 else "", list(reading.problems)
    if not text:
        cautions.append(f"The rules that fit give different answers: {', '.join(decided)}." if decided else UNSETTLED)
    missing = tuple(dict.fromkeys(fact for run in runs for fact in _missing(run)))
    if missing and text != UNKNOWN:
        cautions.append(f"The question leaves open what may change the answer: {'; '.join(missing)}.")
    citations = _citations([rule for run in runs for rule in _deciding(run)], rules)
    cautions += [f"{each.rule} was rejected in a review." for each in citations if each.rule in rejected]
    return Answer(
        question=question,
        text=text,
        citations=citations,
        passages="\n\n".join(citation.passage for citation in citations),
        cautions=tuple(cautions),
        traces=tuple(map(_trace, runs)),
        missing=missing if text == UNKNOWN else (),
    )


def _said(run: QueryRun) -> str | None:
    """The model may only turn a value into yes or no. Any other words would be its own."""
    if len(run.values) != 1:
        return UNKNOWN if run.values else None
    if run.meant is None:
        return None
    return run.meant.lower() if run.meant.lower() in ("yes", "no") else run.values[0]


def _missing(run: QueryRun) -> list[str]:
    """The unstated facts of which one alone changes the value, in some way of filling in the others."""
    question, program = run.query.question, run.query.question.program
    names = sorted(set(question.node.variables) - run.facts.keys(), key=program.positions.__getitem__)
    with suppress(TooHardError):
        boxes = question.answers(run.facts, program.declared).values()
        cases = [{name: low for name, (low, _) in box.items()} for box in boxes]
        if len(cases) < 2:
            return []

        def matters(name: str) -> bool:
            others = ({key: value for key, value in case.items() if key != name} for case in cases)
            return any(len(question.answers(facts, program.declared)) > 1 for facts in others)

        names = list(filter(matters, names)) or names
    return [_asked_for(program.variables[name]) for name in names]


def _asked_for(variable: Variable) -> str:
    if variable.node.kind == TRUTH or variable.choices:
        clause = variable.says.replace("{}", " or ".join(variable.choice_words))
        return f"whether {clause}" if variable.is_english else clause
    is_named = variable.is_named and PRIVATE not in variable.node.name
    return variable.noun if is_named else variable.says.replace("{}", "…")


def _deciding(run: QueryRun) -> list[Provision]:
    """The rule that gave the value, and then the others in the trace."""
    question, program = run.query.question, run.query.question.program
    if isinstance(question, Bench):
        judgement = question.judge(run.facts)
        first = list(judgement.rules) if judgement else question.rules
    else:
        setters, value = (
            program.setters[question.node.name],
            Evaluator(box_of(run.facts, question.variables, program.conceivable)),
        )
        guards = zip(setters, question.node.args[::2], strict=True)
        first = [setter for setter, guard in guards if value(guard) != FALSE] or setters
    return [*first, *(step.rule for step in question.trace(run.facts) if step.rule)]


def _citations(executed: Sequence[Provision], rules: Mapping[str, Rule]) -> tuple[Citation, ...]:
    """One for each provision of the document, with the lines that its executed rules rest on."""
    cited: dict[str, list[tuple[int, int]]] = {}
    for each in executed:
        anchor = each.anchor
        for name in (anchor.provision, *anchor.other_provisions) if anchor else (each.label,):
            spans = anchor.spans if anchor and name == anchor.provision else ()
            cited.setdefault(name, []).extend((span.start, span.end) for span in spans)
    return tuple(_citation(rules[name], spans) for name, spans in cited.items() if name in rules)


def _citation(rule: Rule, spans: Sequence[tuple[int, int]]) -> Citation:
    spans = spans or [(0, len(rule.text))]
    page = rule.span(*spans[0]).page
    return citation_of(rule, page, "\n".join((heading(rule), *_lines(rule.text, spans))))


def _lines(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[str]:
    at = 0
    for line in text.split("\n"):
        if any(start < at + len(line) and end > at for start, end in spans):
            yield line
        at += len(line) + 1


def _trace(run: QueryRun) -> Trace:
    question = run.query.question
    told = {name: str(run.told[name]) for name in run.facts}
    answer = UNKNOWN if len(run.values) > 1 else run.values[0] if run.values else "no value"
    return Trace(
        query=run.query.words,
        facts=worded_facts(question, told),
        steps=worded_steps(question, run.facts),
        answer=f"{answer}, with the {run.plus} of the question" if run.plus and len(run.values) == 1 else answer,
    )
