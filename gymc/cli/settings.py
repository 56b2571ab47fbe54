"""Make a flag of every setting in the config model."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Optional, get_origin

import typer
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from gymc.config import BuildConfig, Config, Section, TrainConfig, given, load_config
from gymc.errors import InputError

SECTIONS: dict[str, type[Section]] = {"build": BuildConfig, "train": TrainConfig}
Command = Callable[..., None]


def flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def default_of(field: FieldInfo) -> str:
    """As one would type it after the flag. Empty if the setting has none."""
    value = field.get_default(call_default_factory=True)
    if isinstance(value, dict):
        return ",".join(f"{name}={weight:g}" for name, weight in value.items())
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def with_settings(*sections: str) -> Callable[[Command], Command]:
    """The command gets `--config` and the sections' flags, and receives them merged as its `config` argument."""

    def decorate(command: Command) -> Command:
        options = {"config": _option("config", Path, typer.Option(help="A TOML file of settings. Flags override it."))}
        for section in sections:
            for name, field in SECTIONS[section].model_fields.items():
                default = f"  [default: {shown}]" if (shown := default_of(field)) else ""
                option = typer.Option(help=f"{field.description}{default}")
                kind = str if get_origin(field.annotation) in (tuple, dict) else field.annotation
                options.setdefault(name, _option(name, list[str] if "repeatable" in field.metadata else kind, option))

        @wraps(command)
        def run(**arguments: Any) -> None:
            flags = {name: value for name in options if (value := arguments.pop(name)) is not None}
            command(**arguments, config=_merge(flags, sections))

        own = [p for p in inspect.signature(command, eval_str=True).parameters.values() if p.name != "config"]
        signature = inspect.Signature([*own, *options.values()])
        run.__signature__ = signature  # type: ignore[attr-defined]
        run.__annotations__ = {name: parameter.annotation for name, parameter in signature.parameters.items()}
        return run

    return decorate


def _option(name: str, kind: Any, option: Any) -> inspect.Parameter:
    annotation = Annotated[Optional[kind], option]  # noqa: UP045
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _merge(flags: dict[str, Any], sections: tuple[str, ...]) -> Config:
    file = load_config(flags["config"]) if "config" in flags else Config()
    tables = {
        section: given(getattr(file, section)) | {n: v for n, v in flags.items() if n in SECTIONS[section].model_fields}
        for section in sections
    }
    try:
        return Config.model_validate(tables)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{flag(str(problem['loc'][1]))} {problem['input']}: {problem['msg']}.") from None
