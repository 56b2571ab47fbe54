"""Specs for tests, from text."""

from pathlib import Path
from textwrap import dedent

from gymc.compiler.rules.consistency import review
from gymc.compiler.rules.loader import program_of
from gymc.compiler.rules.specfile import SpecFile
from gymc.compiler.rules.validation import validated
from gymc.compiler.rules.variables import value_of
from gymc.compiler.tasks.spec_tasks import benches

EXAMPLES = Path(__file__).parents[3] / "examples"


def load(text):
    file = SpecFile(dedent(text).lstrip("\n"), "spec.yaml")
    return program_of(validated(file), file)


def facts_of(program, **given):
    return {name: value_of(program.variables[name], str(value), ()) for name, value in given.items()}


def judged(text, **given):
    program = load(text)
    return next(benches(program, review(program).contradictions)).judge(facts_of(program, **given))
