import contextlib
import io
import random
import zipfile
import zlib

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gymc.compiler.reading import PasswordNeeded, read_rulebook
from gymc.compiler.reading.limits import MAX_PAGES, MAX_STREAM_BYTES, MAX_TEXT_BYTES
from gymc.errors import InputError
from tests.compiler.reading import harbour
from tests.compiler.reading.typesetting import drawn, lines
from tests.compiler.reading.views import assert_well_formed, labels

HARBOUR_LABELS = [label for label, _, _ in harbour.RULES]


def refusal(read, content, name, **options):
    with pytest.raises(InputError) as caught:
        read(content, name=name, **options)
    message = str(caught.value)
    assert message.startswith(name)
    assert "\n" not in message
    return message


def stream(data, entries=b""):
    return b"<< %b /Length %d >>\nstream\n%b\nendstream" % (entries, len(data), data)


def raw_pdf(content, *others, pages=1):
    """A PDF whose pages all draw object 4. Further objects are numbered from 5, and /X is the first."""
    font = b"/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Count %d /Kids [%b] >>" % (pages, b"3 0 R " * pages),
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents "
        b"4 0 R /Resources << %b /XObject << /X 5 0 R >> >> >>" % font,
        content,
        *others,
    ]
    data, table = b"%PDF-1.7\n", b""
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    size = len(objects) + 1
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (size, len(data))
    return data + b"xref\n0 %d\n0000000000 65535 f \n" % size + table + trailer


def locked(password, pdf=None):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf or harbour.as_pdf()))
    writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.md", b"", "empty"),
        ("a.txt", b" \r\n\r\n", "empty"),
        ("a.txt", b"hello", "no rule"),
        ("a.html", b"<html><body><img src=a.png></body></html>", "no rule"),
        ("a.pdf", random.Random(0).randbytes(3000), "not PDF"),
        ("a.pdf", b"<html><h1>Not found</h1><p>The page that you asked for has moved.</p></html>", "not a PDF"),
        ("a.pdf", b"%PDF-1.4\njunk\n%%EOF", "damaged"),
        ("a.pdf", harbour.as_pdf()[:-200], "cut short"),
        ("a.pdf", drawn(lambda canvas: None), "no rule"),
        ("a.docx", harbour.as_docx()[:-500], "damaged"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "save it as DOCX"),
        ("a.rtf", rb"{\rtf1 1. Boats must stop.}", "save it as DOCX"),
        ("a.html", b"<html>" + b"<div>" * 5000 + b"1. Boats must stop.", "nested"),
        ("a.md", b">" * 5000 + b" 1. Boats must stop.", "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_in_one_line_and_in_silence(read, capfd, name, content, cause):
    assert cause in refusal(read, content, name)
    assert capfd.readouterr() == ("", "")


def test_a_missing_path_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"gone\.pdf: there is no such file"):
        read_rulebook([tmp_path / "gone.pdf"])
    with pytest.raises(InputError, match="holds no document"):
        read_rulebook([tmp_path])


def test_a_damaged_document_in_a_folder_is_not_passed_over(tmp_path):
    (tmp_path / "a.md").write_text(harbour.as_markdown())
    (tmp_path / "b.pdf").write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match=r"^b\.pdf"):
        read_rulebook([tmp_path])


def test_a_page_whose_content_is_damaged_is_named(read):
    content = stream(b"\x78\x9c\xff\xff\xff\xff", b"/Filter /FlateDecode")
    assert "page 1: it is damaged" in refusal(read, raw_pdf(content), "a.pdf")


def test_an_empty_password_is_no_obstacle(read):
    assert labels(read(locked(""))) == labels(read(locked(""), password="for another file")) == HARBOUR_LABELS


def test_a_password_is_asked_for_checked_and_never_repeated(read):
    pdf = locked("sésame")
    with pytest.raises(PasswordNeeded, match="needs a password"):
        read(pdf)
    with pytest.raises(PasswordNeeded, match="is wrong") as caught:
        read(pdf, password="barley")
    assert "barley" not in str(caught.value)
    book = read(pdf, password="sésame")
    assert labels(book) == HARBOUR_LABELS
    assert "sésame" not in book.model_dump_json()


def test_a_page_range_keeps_the_pdfs_own_page_numbers(read):
    pdf = drawn(*(lines(f"Rule {n}. Boats must stop at pier {'ABCD'[n - 1]}.") for n in range(1, 5)))
    book = read(pdf, pages="1, 3-")
    assert [(rule.label, rule.pages) for rule in book.rules] == [("Rule 1", (1,)), ("Rule 3", (3,)), ("Rule 4", (4,))]
    for pages in ("0", "5", "3-2", "one", "", "1,,2"):
        assert "--pages" in refusal(read, pdf, "a.pdf", pages=pages)
    assert "--pages" in refusal(read, harbour.as_text(), "a.txt", pages="1")


def test_too_many_pages_are_refused(read):
    assert f"{MAX_PAGES:,}" in refusal(read, raw_pdf(stream(b""), pages=MAX_PAGES + 1), "a.pdf")


@pytest.mark.parametrize("disguise", ["none", "compressed twice", "encrypted"])
def test_a_pdf_stream_that_expands_without_bound_is_refused(read, disguise):
    packed = zlib.compress(b" " * (MAX_STREAM_BYTES + 10), 1)
    content = stream(packed, b"/Filter /FlateDecode")
    if disguise == "compressed twice":
        content = stream(zlib.compress(packed), b"/Filter [/FlateDecode /FlateDecode]")
    pdf = raw_pdf(content)
    assert "expands" in refusal(read, locked("", pdf) if disguise == "encrypted" else pdf, "a.pdf")


def test_pdf_forms_that_multiply_each_other_are_refused(read):
    entries = b"/Subtype /Form /BBox [0 0 9 9] /Resources << /XObject << /X %d 0 R >> >>"
    forms = [stream(b"/X Do " * 10, entries % (number + 1)) for number in range(5, 17)]
    assert "expands" in refusal(read, raw_pdf(stream(b"/X Do"), *forms, stream(b"", entries % 1)), "a.pdf")


def test_a_docx_that_expands_without_bound_is_refused(read):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b" " * (MAX_TEXT_BYTES + 1))
    assert "expands" in refusal(read, out.getvalue(), "a.docx")


def test_docx_entities_are_not_expanded(read):
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(
            "word/document.xml",
            f'<!DOCTYPE d [<!ENTITY e0 "ha">{entities}]><d><body><p><r><t>&e11;</t></r></p></body></d>',
        )
    refusal(read, out.getvalue(), "a.docx")


def uncompressed_docx():
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(harbour.as_docx())) as original, zipfile.ZipFile(out, "w") as archive:
        archive.writestr("word/document.xml", original.read("word/document.xml"))
    return out.getvalue()


SAMPLES = {
    "pdf": harbour.as_pdf,
    "plain pdf": lambda: harbour.as_pdf(pageCompression=0),
    "docx": uncompressed_docx,
    "html": lambda: harbour.as_html().encode(),
    "markdown": lambda: harbour.as_markdown().encode(),
    "text": lambda: harbour.as_text().encode(),
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_damaged_file_gives_rules_or_one_line_but_never_a_traceback(read, monkeypatch, capfd, sample):
    monkeypatch.setattr("gymc.compiler.reading.ocr.engine.is_installed", lambda: False)
    original = SAMPLES[sample]()
    for seed in range(120):
        generator, data = random.Random(seed), bytearray(original)
        for _ in range(generator.choice([1, 3, 20])):
            at, other, length = (
                generator.randrange(len(data)),
                generator.randrange(len(data)),
                generator.choice([1, 1, 30]),
            )
            data[at : at + length] = generator.choice([b"", generator.randbytes(length), data[other : other + length]])
        try:
            assert_well_formed(read(bytes(data)))
        except InputError as error:
            assert "\n" not in str(error)
    assert capfd.readouterr() == ("", "")


PIECES = [
    *("1.", "2.", "1.1", "1.2", "(a)", "(b)", "(i)", "(1)", "§", "§ 2", "Rule 1", "Rule 2", "Part I", "Table 1"),
    *("Contents", "[Reserved]", "means", "Title", "boats must stop", "-", "*", "**", "#", "##", ">", ":", ".", "...."),
    *("<p>", "<li>", "<td>", "<table>", "<b>", "²", "\xad", "İ", "|", "\t", "    ", "\f", "\n", "\n", "\n\n", "\n\n"),
]


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=60),
    st.sampled_from(["a.txt", "a.md", "a.html"]),
    st.sampled_from([" ", ""]),
)
def test_any_jumble_of_labels_and_markup_gives_well_formed_rules_or_a_refusal(tmp_path_factory, pieces, name, glue):
    path = tmp_path_factory.getbasetemp() / name
    path.write_text(glue.join(pieces), encoding="utf-8")
    with contextlib.suppress(InputError):
        assert_well_formed(read_rulebook([path]))
