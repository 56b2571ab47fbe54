"""Rules written inline: one clause a line, two spaces of indent a level."""

import re

from gymc.compiler.extraction.extract import extract_norms
from gymc.compiler.reading import ReadingReport, Rulebook, SourceFile
from gymc.compiler.scenarios.norm_stories import twin_scenarios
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


def twins(norm, most=8, seed=0):
    return list(twin_scenarios(norm, most=most, seed=seed))
