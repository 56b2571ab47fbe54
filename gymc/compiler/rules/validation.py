"""Hold a spec's YAML against the schema, and say what is wrong in its author's terms."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from gymc.compiler.rules.schema import Spec
from gymc.compiler.rules.specfile import Place, SpecFile, suggestion

_SHAPES = {
    "string_type": "needs one line of text. If it starts with { or [, or holds a colon, put it in quotes.",
    "string_too_short": "is empty. Give it a value, or remove it.",
    "tuple_type": "needs a list. Start each item on its own line with `- `.",
    "dict_type": "needs `name: value` lines, with no `- ` before them.",
    "model_type": "needs `key: value` lines.",
    "union_tag_invalid": "needs text or `key: value` lines, and not a list.",
}


def validated(file: SpecFile) -> Spec:
    if not isinstance(file.data, dict):
        raise file.error((), "not a rule spec. Give it `variables:` and `rules:`, as in the manual's page on specs.")
    # `when:` with nothing after it would otherwise make its rule apply always.
    for place in _blanks({key: value for key, value in file.data.items() if key != "norms"}, ()):
        raise file.error(place, f"`{_field(place)}` has an empty value. Fill it in, or remove it.")
    try:
        spec = Spec.model_validate(file.data)
    except ValidationError as error:
        # A misspelt key also makes the right one missing, and is the more useful of the two to hear of.
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        raise file.error(problem["loc"], _explained(problem)) from None
    # The rules.yaml of a document in which no rule was found has a version and an empty list.
    if spec.norms is None and not spec.rules and "format_version" not in file.data:
        raise file.error((), "has no rules. Add a list under `rules:`.")
    return spec


def _blanks(value: Any, place: Place) -> Iterator[Place]:
    if value is None or (value == [] and len(place) > 1 and place[-1] != "also"):
        yield place
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _blanks(item, (*place, key))


def _field(place: Place) -> str:
    named = (part for part in reversed(place) if isinstance(part, str) and not set(part) & set("<["))
    return next(named, "the file")


def _explained(problem: Mapping[str, Any]) -> str:
    kind, field = problem["type"], _field(problem["loc"])
    if kind == "extra_forbidden":
        return f"`{field}` is not a key here. {suggestion(field, _keys_at(problem['loc'][:-1]))}"
    if kind == "missing":
        return f"`{field}` is missing. Add it."
    if field == "format_version":
        return "written in a format that this gymc does not know. Upgrade gymc, or remove `format_version`."
    if kind == "literal_error":
        choices = problem["ctx"]["expected"].split("'")[1::2]
        return f"{field}: {problem['msg']}. {suggestion(str(problem['input']), choices, 'Correct it.')}"
    return f"`{field}` {_SHAPES[kind]}" if kind in _SHAPES else f"{field}: {problem['msg']}. Correct it."


def _keys_at(place: Place) -> dict[str, Any]:
    """The keys that may stand at a place, each with its type."""
    model: type[BaseModel] = Spec
    for part in (*place, None):
        keys = {field.alias or name: field.annotation for name, field in model.model_fields.items()}
        model = next(_models(keys.get(str(part))), model)
    return keys


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models(argument)
