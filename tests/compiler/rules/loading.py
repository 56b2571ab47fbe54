"""Specs for tests, from text."""

from pathlib import Path
from textwrap import dedent

from gymc.compiler.pipeline import compile_rulebook, understand
from gymc.compiler.rules.consistency import review
from gymc.compiler.rules.joining import read_entries
from gymc.compiler.rules.variables import value_of
from gymc.compiler.tasks.spec_tasks import benches
from tests.provisions import rulebook

EXAMPLES = Path(__file__).parents[3] / "examples"


def entries(text, name="spec.yaml"):
    return read_entries(dedent(text).lstrip("\n"), name)


def load(text):
    return entries(text).program()


def compile_spec(text, config, provisions=()):
    return compile_rulebook(
        rulebook(provisions), config, understood=understand(provisions, "en", specs=[entries(text)])
    )


def facts_of(program, **given):
    return {name: value_of(program.variables[name], str(value), ()) for name, value in given.items()}


def judged(text, **given):
    program = load(text)
    return next(benches(program, review(program).contradictions)).judge(facts_of(program, **given))
