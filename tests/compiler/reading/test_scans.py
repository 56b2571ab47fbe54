import io
import socket

import pypdf
import pytest

from gymc.compiler.reading.ocr import engine, scans
from gymc.errors import InputError
from gymc.progress import Progress
from tests.compiler.reading.typesetting import drawn, lines, photographed
from tests.compiler.reading.views import labels, texts

needs_ocr = pytest.mark.skipif(not engine.is_installed(), reason="the ocr extra is not installed")

ENGLISH = {"Section 1": "Every boat must carry two oars.", "Section 2": "No boat may exceed 15 knots."}
GERMAN = {"§ 1": "Fußgänger müssen die Brücke benutzen.", "§ 2": "Größere Boote dürfen nicht anlegen."}


def printed(rules):
    return lines(*(f"{label}. {text}" for label, text in rules.items()), pitch=26)


def scanned(rules, **options):
    return photographed(drawn(printed(rules)), **options)


def hidden_text(seen):
    """The invisible layer that an earlier OCR leaves, with these labels."""

    def draw(canvas):
        text = canvas.beginText(70, 760)
        text.setTextRenderMode(3)
        text.textLines([line for label in seen for line in (f"{label}. The council must meet.", "")])
        canvas.drawText(text)

    return draw


def with_broken_font(pdf):
    """Each letter claims to be another, as when a subset font has lost its map."""
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf))
    table = pypdf.generic.StreamObject()
    table.set_data(b"1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfrange <21> <7E> <E021> endbfrange")
    for font in writer.pages[0]["/Resources"]["/Font"].values():
        font.get_object()[pypdf.generic.NameObject("/ToUnicode")] = writer._add_object(table)
    writer.write(out := io.BytesIO())
    return out.getvalue()


@needs_ocr
def test_one_skewed_scan_among_text_pages_is_read_offline_and_then_from_the_cache(read, monkeypatch, capfd):
    class Recorder(Progress):
        def update(self, stage, done, total):
            updates.append((stage, done, total))

    updates = []
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("OCR tried to use the network"))
    last = {"Section 3": "Every boat must be registered."}
    pdf = drawn(scanned(ENGLISH, degrees=2), printed(last))
    book = read(pdf, progress=Recorder())
    assert texts(book) == ENGLISH | last
    assert [page.method for page in book.pages] == ["ocr", "text"]
    assert book.pages[0].confidence > 0.9
    assert "page 1: read by OCR" in book.report.warnings[0]
    assert ("OCR", 1, 1) in updates
    assert capfd.readouterr() == ("", "")

    monkeypatch.setattr(scans, "recognise", lambda _: pytest.fail("the page was read again"))
    assert read(pdf).model_dump_json() == book.model_dump_json()


@needs_ocr
def test_german_is_read_with_its_umlauts(read):
    book = read(drawn(scanned(GERMAN)))
    assert texts(book) == GERMAN
    assert book.language == "de"


@needs_ocr
@pytest.mark.parametrize("degrees", [90, 180])
def test_a_page_that_was_scanned_the_wrong_way_up_is_turned(read, degrees):
    assert texts(read(drawn(scanned(ENGLISH, degrees=degrees)))) == ENGLISH


@needs_ocr
def test_a_text_layer_of_garbage_is_replaced_by_ocr(read):
    book = read(with_broken_font(drawn(printed(ENGLISH))))
    assert texts(book) == ENGLISH
    assert book.pages[0].method == "ocr"


def test_without_the_extra_the_error_names_the_pages_and_the_cure(read, monkeypatch):
    monkeypatch.setattr(engine, "is_installed", lambda: False)
    pdf = drawn(printed(ENGLISH), scanned(GERMAN), scanned(GERMAN))
    with pytest.raises(InputError, match=r"^rules, pages 2-3: .*`ocr` extra.*--pages"):
        read(pdf)
    assert texts(read(pdf, pages="1")) == ENGLISH


def test_shifted_letters_count_as_garbage(read, monkeypatch):
    monkeypatch.setattr(engine, "is_installed", lambda: False)
    shifted = ["".join(chr(ord(c) - 29) if c.islower() else c for c in text) for text in [*ENGLISH.values()] * 4]
    with pytest.raises(InputError, match="page 1: no readable text layer"):
        read(drawn(lines(*shifted)))


def test_misread_labels_are_repaired_from_the_sequence(read):
    seen = ["Section 7", "Section 8", "Sectlon 9", "Section lO", "Section 11", "Section 72", "Section 13", "Section 14"]
    book = read(drawn(hidden_text(seen)))
    assert labels(book) == [f"Section {n}" for n in range(7, 15)]
    assert book.report.repaired_labels == (
        "Sectlon 9 → Section 9",
        "Section lO → Section 10",
        "Section 72 → Section 12",
    )


def test_a_sound_label_is_never_repaired_into_another(read):
    seen = ["7.10", "7.11", "7.11.1", "7.12", "7.13", "7.13.1", "7.13.2", "7.13.3", "7.14"]
    book = read(drawn(hidden_text(seen)))
    assert (labels(book), book.report.repaired_labels) == (seen, ())
