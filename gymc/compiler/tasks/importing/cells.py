"""Read one cell of a row as text, a list or rule ids."""

from __future__ import annotations

import ast
import json
import re
import warnings
from typing import Any

from gymc.compiler.tasks.importing.task_files import FileRow


def structure_of(value: Any) -> Any:
    """A list or a table that a CSV cell holds as JSON, or as Python prints it. Anything else is left as it is."""
    if not isinstance(value, str) or value[:1] not in ("[", "{", "("):
        return value
    # numpy prints no commas, and Python would join the strings of ['a' 'b'].
    spelled = re.sub(r"(?<=['}])\s+(?=['{])", ", ", value) if value.startswith(("['", "[{'")) else value
    spelled = re.sub(r"array\((\[[\d\s,-]*\])\)", r"\1", spelled)
    for parse, text in ((json.loads, value), (ast.literal_eval, spelled)):
        try:
            with warnings.catch_warnings(action="ignore"):
                return parse(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return value


def cell_text(row: FileRow, name: str) -> str:
    value = row.cells.get(name, "")
    if not isinstance(value, str | int | float):
        raise row.error(f"{name} must be text. Correct it.")
    return encodable(row, str(value).strip())


def encodable(row: FileRow, text: str) -> str:
    if re.search("[\ud800-\udfff]", text):
        raise row.error("holds half of a surrogate pair, which is no character. Remove it.")
    return text


def rule_ids(row: FileRow, name: str = "applicable_rules") -> tuple[str, ...]:
    value = structure_of(row.cells.get(name, []))
    if isinstance(text := row.cells.get(name), str) and "'" not in text and '"' not in text:
        value = re.split(r"[;,|\n]", text.strip("[]"))  # Read as numbers, 1.10 would be 1.1.
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str | int | float) for item in items):
        raise row.error(f"{name} must be a list of rule ids. Correct it.")
    return tuple(dict.fromkeys(filter(None, (encodable(row, " ".join(str(item).split())) for item in items))))
