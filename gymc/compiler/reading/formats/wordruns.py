"""What one run of a Word paragraph shows: text, symbols, and the fields whose value is not stored as text."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from gymc.compiler.reading.formats.math_markup import fraction
from gymc.compiler.reading.formats.omissions import PICTURE
from gymc.compiler.reading.formats.symbolfonts import UNKNOWN, as_shown
from gymc.compiler.reading.formats.wordstyles import Properties, attribute, integer, is_on, name_of, properties_of

_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-", "br": "\n", "cr": "\n"}
_SYMBOL_FIELD = re.compile(r'SYMBOL +(\d{1,5}|0x[\da-f]{1,4})\b(?:.*\\f *"?([^"\\]+))?', re.IGNORECASE)
_FRACTION_FIELD = re.compile(r"EQ +\\f *\(([^\\(),;]+)[,;]([^\\(),;]+)\)", re.IGNORECASE)
_UNSTORED_FIELD = re.compile(r"(EQ|LISTNUM|AUTONUM\w*)\b", re.IGNORECASE)


class RunReader:
    """Must be shown the runs in order. `report` is told of what is not read."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._codes: list[str | None] = []
        """The code of each field that is open, or None once its stored value has begun."""

    def text(self, run: Any, style: Properties) -> str:
        """With a line feed for each line break."""
        return "".join([self._shown(child, style) for child in run])

    def field(self, code: str, style: Properties) -> str:
        """What a field shows that has no stored value."""
        if symbol := _SYMBOL_FIELD.match(code.strip()):
            number = int(symbol[1], 16 if "x" in symbol[1].lower() else 10)
            return _character(number, symbol[2] or _font(style))
        if parts := _FRACTION_FIELD.fullmatch(code.strip()):
            return fraction(parts[1], parts[2])
        if unstored := _UNSTORED_FIELD.match(code.strip()):
            self._report(f"a field of the kind {unstored[1].upper()} was not read")
        return ""

    def _shown(self, child: Any, style: Properties) -> str:
        name = name_of(child)
        match name:
            case "t":
                # Within a field's code stands only the value of another field, which the code uses.
                return "" if any(self._codes) else as_shown((child.text or "").replace("\n", " "), _font(style))
            case "sym":
                code = attribute(child, "char")
                is_code = re.fullmatch(r"[\da-fA-F]{1,4}", code)
                return _character(int(code, 16), attribute(child, "font") or _font(style)) if is_code else UNKNOWN
            case "ruby":
                return "".join(self.text(run, style) for run in child.iterfind("{*}rubyBase/{*}r"))
            case "instrText" if self._codes and self._codes[-1] is not None:
                self._codes[-1] += child.text or ""
            case "fldChar":
                return self._field_mark(child, style)
            case "AlternateContent":
                return "".join(self.text(choice, style) for choice in child[-1:])
            case "object":
                self._report("an embedded object, such as an equation or a sheet, was not read")
            case "drawing" | "pict":
                if any((text.text or "").strip() for text in child.iter("{*}t")):
                    self._report("a text box was not read")
                elif next(child.iter("{*}blip", "{*}imagedata", "{*}chart", "{*}relIds"), None) is not None:
                    self._report(PICTURE)
        return _CHARACTERS.get(name, "")

    def end_paragraph(self) -> None:
        """A field that is never closed must not hide the rest of the document."""
        self._codes.clear()

    def _field_mark(self, mark: Any, style: Properties) -> str:
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            self._codes.append("")
            return _form_value(mark)
        if kind == "separate" and self._codes:
            self._codes[-1] = None
        elif kind == "end" and self._codes:
            return self.field(self._codes.pop() or "", style)
        return ""


def _font(style: Properties) -> str:
    return style.get("rFonts.ascii") or style.get("rFonts.hAnsi", "")


def _character(code: int, font: str) -> str:
    return UNKNOWN if 0xD800 <= code < 0xE000 or code < 32 else as_shown(chr(code), font)


def _form_value(mark: Any) -> str:
    """The choice in a drop-down list, or the state of a check box."""
    if (choices := mark.find("{*}ffData/{*}ddList")) is not None:
        state = properties_of(choices)
        entries = [attribute(entry, "val") for entry in choices.iterfind("{*}listEntry")]
        return "".join(entries[max(0, integer(state.get("result") or state.get("default"), 0)) :][:1])
    if (box := mark.find("{*}ffData/{*}checkBox")) is not None:
        state = properties_of(box)
        return "☒" if is_on(state, "checked" if "checked" in state else "default") else "☐"
    return ""
