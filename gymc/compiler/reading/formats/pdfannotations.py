"""A PDF page's annotations: strike-outs, the values of form fields, and those that are not read."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as pdfium

from gymc.compiler.reading.document import Box

_NOT_SHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_PASSWORD_FLAG = 1 << 13
_UNREAD = {
    pdfium.FPDF_ANNOT_CARET: "words that an annotation inserts were not read",
    pdfium.FPDF_ANNOT_FREETEXT: "words typed on the page as an annotation were not read",
    pdfium.FPDF_ANNOT_INK: "a mark drawn by hand was not read",
    pdfium.FPDF_ANNOT_REDACT: "text that is marked for redaction was kept",
}


@dataclass(slots=True)
class Annotations:
    """Boxes are in the page's own space."""

    struck: list[Box] = field(default_factory=list)
    lines: list[Box] = field(default_factory=list)
    fields: list[tuple[Box, str]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


@contextmanager
def form_of(pdf: Any) -> Iterator[Any]:
    """pdfium's handle on the document's form fields, or None. It runs no script."""
    settings = pdfium.FPDF_FORMFILLINFO(version=2)
    form = pdfium.FPDFDOC_InitFormFillEnvironment(pdf, settings) if pdfium.FPDF_GetFormType(pdf) else None
    try:
        yield form
    finally:
        if form:
            pdfium.FPDFDOC_ExitFormFillEnvironment(form)


def annotations_of(page: Any, form: Any) -> Annotations:
    found = Annotations()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        if annotation := pdfium.FPDFPage_GetAnnot(page, index):
            try:
                if not pdfium.FPDFAnnot_GetFlags(annotation) & _NOT_SHOWN:
                    _add(found, annotation, form)
            finally:
                pdfium.FPDFPage_CloseAnnot(annotation)
    return found


def _add(found: Annotations, annotation: Any, form: Any) -> None:
    kind = pdfium.FPDFAnnot_GetSubtype(annotation)
    if kind == pdfium.FPDF_ANNOT_STRIKEOUT:
        found.struck += _quadrilaterals(annotation) or [_rectangle(annotation)]
    elif kind == pdfium.FPDF_ANNOT_LINE:
        start, end = pdfium.FS_POINTF(), pdfium.FS_POINTF()
        if pdfium.FPDFAnnot_GetLine(annotation, start, end):
            found.lines.append((start.x, start.y, end.x, end.y))
    elif kind == pdfium.FPDF_ANNOT_WIDGET and (value := _value(annotation, form)).strip():
        found.fields.append((_rectangle(annotation), value))
    elif kind in _UNREAD:
        found.unread.append(_UNREAD[kind])


def _rectangle(annotation: Any) -> Box:
    rect = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, rect)
    return rect.left, rect.bottom, rect.right, rect.top


def _quadrilaterals(annotation: Any) -> list[Box]:
    boxes, quad = [], pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        if pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, quad):
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
    return boxes


def _value(widget: Any, form: Any) -> str:
    """As it is shown: a choice by its label, and a check box as a box."""
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, widget) if form else -1
    if kind < 0:  # Tools that join PDFs keep the widgets and lose the form.
        is_button = _string(pdfium.FPDFAnnot_GetStringValue, widget, b"FT") == "Btn"
        state = _string(pdfium.FPDFAnnot_GetStringValue, widget, b"AS" if is_button else b"V")
        return ("☐" if state == "Off" else "☒") if is_button and state else state
    if kind in (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON):
        return "☒" if pdfium.FPDFAnnot_IsChecked(form, widget) else "☐"
    if kind == pdfium.FPDF_FORMFIELD_TEXTFIELD:
        is_secret = pdfium.FPDFAnnot_GetFormFieldFlags(form, widget) & _PASSWORD_FLAG
        return "" if is_secret else _string(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)
    if kind in (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX):
        options = range(pdfium.FPDFAnnot_GetOptionCount(form, widget))
        chosen = (index for index in options if pdfium.FPDFAnnot_IsOptionSelected(form, widget, index))
        labels = ", ".join(_string(pdfium.FPDFAnnot_GetOptionLabel, form, widget, index) for index in chosen)
        return labels or _string(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)
    return ""


def _string(get: Callable[..., int], *arguments: Any) -> str:
    size = get(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    get(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
