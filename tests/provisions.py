"""Rules written inline: one clause a line, two spaces of indent a level."""

import re

from gymc.compiler.english.numeric_limits import say
from gymc.compiler.extraction.extract import extract_norms
from gymc.compiler.reading import ReadingReport, Rulebook, SourceFile
from gymc.compiler.rules.conversion import spec_of
from gymc.compiler.rules.joining import Entries
from gymc.compiler.rules.judge import Bench
from gymc.compiler.rules.variables import value_of
from gymc.compiler.scenarios.stories import disputed_facts
from gymc.compiler.tasks.spec_tasks import computed_drafts, document_twins
from gymc.config import BuildConfig
from gymc.types.rule import Clause, Rule, Span


def rule(source, label="Rule 1", title="", parent=None):
    lines = source.strip("\n").split("\n")
    text = "\n".join(line.strip() for line in lines)
    rows, offset = [], 0
    for line in lines:
        marker = re.match(r"(\(\w+\) )?", line.strip())[0]
        rows.append((len(line) - len(line.lstrip()), marker.strip(), offset + len(marker), offset + len(line.strip())))
        offset += len(line.strip()) + 1

    def clauses(indent, path):
        result = []
        while rows and rows[0][0] >= indent:
            own, marker, start, end = rows.pop(0)
            children = clauses(own + 1, path + marker)
            result.append(Clause(path=path + marker, marker=marker, start=start, end=end, children=children))
        return tuple(result)

    span = Span(start=0, end=len(text), page=1)
    return Rule(
        id=label, label=label, title=title, text=text, pages=(1,), spans=(span,), clauses=clauses(0, ""), parent=parent
    )


def rulebook(rules, language="en"):
    return Rulebook(
        title="Test",
        language=language,
        sources=(SourceFile(name="test.txt", sha256="0" * 64, format="text"),),
        rules=tuple(rules),
        pages=(),
        report=ReadingReport(numbering="numbered", gaps=(), unassigned_share=0),
    )


def norms(text):
    return extract_norms([rule(text)]).norms


def only(text):
    extraction = extract_norms([rule(text)])
    assert not extraction.skipped
    (norm,) = extraction.norms
    return norm


def evaluate(norm, values):
    """The judgement of the converted norm, on booleans and quantities by the names of the norm's facts."""
    program = Entries(*spec_of([norm])).program()
    variables = {name.rpartition("__")[2]: variable for name, variable in program.variables.items()}
    facts = {}
    for name, value in values.items():
        unit = variables[name].node.unit
        words = str(value) if isinstance(value, bool) else str(value.value) if unit.standard == "count" else say(value)
        facts[variables[name].node.name] = value_of(variables[name], words, ())
    return Bench(program, program.rules).judge(facts)


def drafts(norm, family, source=None, **settings):
    program = Entries(*spec_of([norm])).program()
    config = BuildConfig(mix={family: 1}, **settings)
    rules = {program.rules[0]: source or rule(norm.passage, norm.rule)}
    bench = Bench(program, program.rules)
    pairs = document_twins([bench], config)
    disputed = disputed_facts(program, pairs.get(bench, ()), config.seed)
    return computed_drafts(program, rules, [bench], config, pairs=pairs, disputed=disputed)


def twins(norm, most=8, seed=0):
    return [draft.tasks for draft in drafts(norm, "verdict", twins_per_norm=most, seed=seed)]
