"""A gym from a built-in game, or a user's own."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from pathlib import Path

from gymc.building.built import BuildRequest, Built
from gymc.compiler.tasks.split_audit import Audit
from gymc.errors import InputError
from gymc.gyms import custom
from gymc.gyms.kinds import GAMES, gym_for, require_own_settings
from gymc.store.files import sha256
from gymc.store.user_code import load_code
from gymc.types.rule import SourceFile

ENTRY_POINTS = "gymc.gyms"

_CODE = re.compile(r".+\.py(?::[\w.]+)?|[\w.]+:[\w.]+")


def claims(sources: Sequence[Path]) -> bool:
    return any(_built_in(source) or _code_named(source) for source in sources)


def make(request: BuildRequest) -> Built:
    source, config = request.sources[0], request.config
    if len(request.sources) > 1:
        raise InputError(f"{request.sources[1]}: a game is built alone. Give one source.")
    kind = _built_in(source) or custom.FAMILY
    require_own_settings(kind, config)
    if kind == custom.FAMILY:
        if config.gym_code is not None:
            raise InputError("--gym-code: the build sets this. Leave it out, and give the code as the source.")
        config = config.model_copy(update={"gym_code": load_code(_with_class(str(_code_named(source)))).pin})
    gym, splits = gym_for(kind, config), GAMES[kind].split_tasks(config, request.progress)
    audit = Audit(linkage={}, leakage=GAMES[kind].leakage(splits))
    audit.require_passed(source.name)
    return Built(
        kind=kind,
        title=gym.title if isinstance(gym, custom.CustomGym) else GAMES[kind].title,
        language="en",
        sources=_files(source),
        splits=splits,
        audit=audit,
        config=config,
    )


def _built_in(source: Path) -> str | None:
    name = str(source).lower().replace("_", "-")
    return name if name in GAMES and name != custom.FAMILY and not source.is_file() else None


def _code_named(source: Path) -> str | None:
    """`FILE.py`, `FILE.py:NAME` or `MODULE:NAME` as given, or as an installed package's entry point gives it."""
    if source.exists():
        return str(source) if source.suffix == ".py" and source.is_file() else None
    if _CODE.fullmatch(str(source)):
        return str(source)
    from importlib.metadata import entry_points

    return next((f"{point.module}:{point.attr}" for point in entry_points(group=ENTRY_POINTS, name=str(source))), None)


def _with_class(name: str) -> str:
    """A file alone stands for its one class that has a method `task`."""
    if not name.endswith(".py"):
        return name
    try:
        module = ast.parse(Path(name).read_bytes())
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}. Give the Python file of your gym.") from None
    except (SyntaxError, ValueError) as error:
        place = f"line {error.lineno}: {error.msg}" if isinstance(error, SyntaxError) and error.lineno else "not Python"
        raise InputError(f"{name}: {place}. Correct it, and save it as UTF-8.") from None
    gyms = [
        node.name
        for node in module.body
        if isinstance(node, ast.ClassDef)
        and any(isinstance(m, ast.FunctionDef) and m.name == "task" for m in node.body)
    ]
    if len(gyms) != 1:
        raise InputError(f"{name}: has {len(gyms)} classes with a method `task`. Write one, or name it as {name}:NAME.")
    return f"{name}:{gyms[0]}"


def _files(source: Path) -> tuple[SourceFile, ...]:
    file = source if source.is_file() else Path(str(source).rpartition(":")[0])
    return (SourceFile(name=file.name, sha256=sha256(file), format="python"),) if file.is_file() else ()
