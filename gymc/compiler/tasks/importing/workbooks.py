"""The cells of an Excel workbook, as its user sees them."""

from __future__ import annotations

import io
import re
import warnings
from datetime import datetime, time
from pathlib import Path
from typing import Any

from gymc.errors import InputError


def sheets(data: bytes, path: Path) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, by its name. A formula gives the value that was saved with it."""
    import openpyxl  # Here, or every command would wait for it to load.

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except Exception:  # openpyxl passes on whatever zipfile or the XML parser raises.
        raise InputError(f"{path}: not a whole XLSX file, or it has a password. Save it again without one.") from None
    return {
        sheet.title: [[_shown(cell.value, cell.number_format) for cell in row] for row in sheet.iter_rows()]
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    }


def _shown(value: Any, number_format: str) -> str:
    """A number keeps its per cent sign, currency and trailing zeros, since 0.2 is not 20% and 1.1 is not rule 1.10."""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    if "%" in number_format:
        return f"{value * 100:.12g}%"
    currency = re.search(r"(?<!\[)[$£€¥]", number_format)
    places = len(found[1]) if (found := re.search(r"\.(0+)", number_format)) else 0
    digits = f"{abs(value):.{places}f}" if round(value, places) == value else f"{abs(value):.15g}"
    return "-" * (value < 0) + (currency[0] if currency else "") + digits
