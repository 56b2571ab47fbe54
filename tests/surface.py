"""What a program can rely on: the public names with their arguments and attributes, the flags, and the routes.

`python tests/surface.py` prints it for the gymc on the import path. Each `tests/surfaces/VERSION.txt` is what a
release printed, and is never written again.
"""

import dataclasses
import inspect
import re
from pathlib import Path

import typer

import gymc
from gymc.cli.app import app


def arguments(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"{name} takes {each.name} at {place}"
        yield f"{name} takes {each.name}"
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name} requires {each.name}"


def members(name, kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("gymc")]
    yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:] if base.__name__ in gymc.__all__)
    if fields := getattr(kind, "model_fields", None):
        yield from (f"{name} has {field}" for field in fields)
        yield from (f"{name} requires {field}" for field, about in fields.items() if about.is_required())
    elif dataclasses.is_dataclass(kind):
        yield from (f"{name} has {field.name}" for field in dataclasses.fields(kind))
    for member in {member for base in own for member in vars(base) if not member.startswith(("_", "model_"))}:
        yield f"{name} has {member}"
        if inspect.isroutine(value := getattr(kind, member)) and hasattr(value, "__code__"):
            yield from arguments(f"{name}.{member}", value)
    if any("__init__" in vars(base) for base in own):
        yield from arguments(name, kind.__init__)


def names():
    for name in gymc.__all__:
        yield f"gymc has {name}"
        if inspect.isclass(value := getattr(gymc, name)):
            yield from members(name, value)
        elif name != "__version__":
            yield from arguments(name, value)


def flags():
    group = typer.main.get_command(app)
    context = group.make_context("gymc", ["build"])
    for name in group.list_commands(context):
        for place, each in enumerate(group.resolve_command(context, [name])[1].params):
            spellings = [*each.opts, *each.secondary_opts] if each.opts[0].startswith("-") else [f"argument {place}"]
            yield from (f"`gymc {name}` takes {spelling}" for spelling in spellings)
            if each.required:
                yield f"`gymc {name}` requires {spellings[0]}"


def routes():
    source = (Path(gymc.__file__).parent / "workbench/routes.py").read_text("utf-8")
    return (f"the workbench answers {path}" for path in re.findall(r'"(/[\w{}/]*)"', source))


def surface():
    return {*names(), *flags(), *routes()}


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
