"""Text that a page shows but does not store as plain words is read, or else reported with its place."""

import io

import pypdf
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from gymc.errors import InputError
from tests.compiler.reading.test_bad_input import raw_pdf, stream
from tests.compiler.reading.typesetting import MARGIN, drawn, lines
from tests.compiler.reading.views import assert_well_formed, labels, texts
from tests.compiler.reading.wordml import paragraph, run, word_file

FIRST, LAST = "A member must sign the book.", "A dog must wait outside."
BEFORE, AFTER = "A guest must bring ", " at most."
SYMBOL = '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'


def in_word(*runs):
    return word_file(paragraph(run(FIRST)), paragraph(run(BEFORE), *runs, run(AFTER)), paragraph(run(LAST)))


def field(code, *value, data=""):
    def mark(kind, inner=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inner}</w:fldChar></w:r>'

    stored = mark("separate") + "".join(value) if value else ""
    return f"{mark('begin', data)}<w:r><w:instrText>{code}</w:instrText></w:r>{stored}{mark('end')}"


def math(*parts):
    return f"<m:oMath>{''.join(parts)}</m:oMath>"


def m(tag, **parts):
    return f"<m:{tag}>{''.join(f'<m:{name}>{inner}</m:{name}>' for name, inner in parts.items())}</m:{tag}>"


def t(text):
    return m("r", t=text)


CHOICES = '<w:result w:val="1"/><w:listEntry w:val="one bag"/><w:listEntry w:val="two bags"/>'
IN_WORD = [
    ("50 μg", run("50 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g")),
    ("≤5 Ω", run("£5 W", SYMBOL)),
    ("−5λ", run("\uf02d5\uf06c", SYMBOL)),
    ("✓", '<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>'),
    ("≥", field(r' SYMBOL 179 \f "Symbol" \s 12 ')),
    ("°", r'<w:fldSimple w:instr="SYMBOL 176 \f Symbol"/>'),
    ("3/4", math(m("f", num=t("3"), den=t("4")))),
    ("1 3/4", run("1") + math(m("f", num=t("3"), den=t("4")))),
    ("2 1/2 kg", math(t("2"), m("f", num=t("1"), den=t("2")), t("kg"))),
    ("1 1/2", run("1") + field(r"EQ \f(1,2)")),
    ("(a+b)/(2c)", math(m("f", num=t("a+b"), den=t("2c")))),
    ("10³", math(m("sSup", e=t("10"), sup=t("3")))),
    ("2^(n+1)", math(m("sSup", e=t("2"), sup=t("n+1")))),
    ("v_max", math(m("sSub", e=t("v"), sub=t("max")))),
    ("√(h+1)", f"<m:oMathPara>{math(m('rad', deg='', e=t('h+1')))}</m:oMathPara>"),
    ("2(a+b)", math(t("2"), m("d", e=t("a+b")))),
    ("4", math(f"<w:del>{t('6')}</w:del>", "<m:r><w:rPr><w:strike/></w:rPr><m:t>5</m:t></m:r>", t("4"))),
    ("6 bags", field("FORMTEXT", run("6 bags"))),
    ("two bags", field("FORMDROPDOWN", data=f"<w:ffData><w:ddList>{CHOICES}</w:ddList></w:ffData>")),
    ("☒", field("FORMCHECKBOX", data="<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>")),
    ("6", f"<w:sdt><w:sdtContent>{run('6')}</w:sdtContent></w:sdt>"),
    ("6", run("6") + f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Type')}</w:sdtContent></w:sdt>"),
    ("傘", f"<w:r><w:ruby><w:rt>{run('かさ')}</w:rt><w:rubyBase>{run('傘')}</w:rubyBase></w:ruby></w:r>"),
]


@pytest.mark.parametrize(("shown", "xml"), IN_WORD, ids=[shown for shown, _ in IN_WORD])
def test_word_s_symbols_equations_and_fields_read_as_they_are_shown(read, shown, xml):
    book = read(in_word(xml))
    assert (book.rules[1].text, book.report.warnings) == (BEFORE + shown + AFTER, ())


@pytest.mark.parametrize(
    ("what", "xml"),
    [
        ("an embedded object", "<w:r><w:object/></w:r>"),
        ("a text box", f"<w:r><w:pict><w:txbxContent>{paragraph(run('Two'))}</w:txbxContent></w:pict></w:r>"),
        ("a picture", "<w:r><w:drawing><a:blip/></w:drawing></w:r>"),
        ("a symbol", '<w:r><w:sym w:font="Webdings" w:char="F061"/></w:r>'),
        ("a field", field("LISTNUM")),
    ],
    ids=lambda value: value[:12],
)
def test_what_word_shows_and_is_not_read_is_reported_with_its_page(read, what, xml):
    first = paragraph(run(FIRST), '<w:r><w:br w:type="page"/></w:r>')
    (warning,) = read(word_file(first, paragraph(run(BEFORE), xml, run(AFTER)))).report.warnings
    assert warning.startswith(f"rules, about page 2: {what}")


@pytest.mark.parametrize(
    ("style", "text", "start", "shown"),
    [
        ("cardinalText", "Article %1", 11, ["Article Eleven", "Article Twelve", "Article Thirteen"]),
        ("ordinalText", "Article %1", 1, ["Article First", "Article Second", "Article Third"]),
        ("ordinal", "Rule %1", 1, ["Rule 1st", "Rule 2nd", "Rule 3rd"]),
        ("chineseCounting", "第%1条", 9, ["第九条", "第十条", "第十一条"]),
        ("taiwaneseCountingThousand", "第%1條", 19, ["第十九條", "第二十條", "第二十一條"]),
        ("japaneseCounting", "第%1条", 99, ["第九十九条", "第百条", "第百一条"]),
        ("ideographDigital", "第%1条", 9, ["第九条", "第一〇条", "第一一条"]),
        ("decimalFullWidth", "第%1条", 1, ["第１条", "第２条", "第３条"]),
    ],
)
def test_word_s_number_formats(read, style, text, start, shown):
    book = read(word_file(*[paragraph(run(FIRST))] * 3, levels=[(style, text)], start=start))
    assert (labels(book), book.report.warnings) == (shown, ())


@pytest.mark.parametrize(
    ("style", "shown"), [("decimalEnclosedCircle", "②"), ("aiueoFullWidth", "イ"), ("russianLower", "б")]
)
def test_an_item_keeps_the_marker_that_word_shows(read, style, shown):
    rule, item = paragraph(run(FIRST)), paragraph(run(LAST), depth=1)
    book = read(word_file(rule, item, item, rule, levels=[("decimal", "Rule %1"), (style, "%2")]))
    assert book.rules[0].text.endswith(f"\n{shown} {LAST}")


@pytest.mark.parametrize("start", [19, 99])
def test_a_number_of_several_words_is_not_taken_for_its_first(read, start):
    book = read(word_file(*[paragraph(run(FIRST))] * 4, levels=[("cardinalText", "Article %1")], start=start))
    assert [rule.text for rule in book.rules] == [FIRST] * 4


@pytest.mark.parametrize("style", ["bahtText", "thaiCounting"])
def test_a_number_that_cannot_be_written_or_followed_is_given_in_digits_and_reported(read, style):
    book = read(word_file(*[paragraph(run(FIRST))] * 3, levels=[(style, "Rule %1")]))
    assert labels(book) == ["Rule 1", "Rule 2", "Rule 3"]
    assert "about page 1: an automatic number is given in digits" in book.report.warnings[0]


@pytest.mark.parametrize(
    ("shown", "html"),
    [
        ("50 μg", "50 <font face=Symbol>m</font>g"),
        ("50 μg", "50 <span style='font-family: \"Symbol\", serif'>m</span>g"),
        ("1 3/4", "1<math><semantics><mfrac><mn>3</mn><mn>4</mn></mfrac><annotation>x</annotation></semantics></math>"),
        ("√m²", "<math><msqrt><msup><mi>m</mi> <mn>2</mn></msup></msqrt></math>"),
        ("6", "<input value=6><input type=hidden value=7>"),
        ("two", "<select><option>one<option selected>two</select>"),
    ],
)
def test_html_s_symbols_equations_and_fields(read, shown, html):
    assert read(f"<html><p>1. {FIRST}<p>2. {BEFORE}{html}{AFTER}").rules[1].text == BEFORE + shown + AFTER


def test_an_equation_that_is_nested_without_end_is_refused(read):
    with pytest.raises(InputError, match="nested too deep"):
        read(f"<html><p>1. {FIRST}<math>{'<mrow>' * 1500}")


def test_a_picture_in_html_or_markdown_is_reported_with_its_line(read):
    for name, text in [("a.html", "<p>1. {}\n\n<p>2. {}<img src=a.png>"), ("a.md", "1. {}\n\n2. {}![](a.png)")]:
        warning = f"{name}, line 3: a picture was not read; check the original."
        assert read(text.format(FIRST, LAST), name=name).report.warnings == (warning,)


def pdf_in_font(font, mapping, shown):
    """`shown` is drawn in the second rule, in a font whose character map has that mapping."""
    pairs = b" ".join(b"<%02x> <%04x>" % pair for pair in mapping.items())
    table = b"begincmap 1 begincodespacerange <00> <ff> endcodespacerange %d beginbfchar %b endbfchar endcmap"
    text = b"BT /F 10 Tf 70 700 Td (1. %b) Tj 0 -14 Td (2. %b) Tj /G 10 Tf (%b) Tj /F 10 Tf (%b) Tj ET"
    content = text % (FIRST.encode(), BEFORE.encode(), shown, AFTER.encode())
    fonts = b"/F << /Subtype /Type1 /BaseFont /Helvetica >> /G << /Subtype /TrueType /BaseFont /%b /ToUnicode 6 0 R >>"
    form = b"/Subtype /Form /BBox [0 0 600 800] /Resources << /Font << %b >> >>" % (fonts % font)
    return raw_pdf(stream(b"/X Do"), stream(content, form), stream(table % (len(mapping), pairs)))


@pytest.mark.parametrize("offset", [0, 0xF000])
def test_a_pdf_s_symbol_font_reads_as_it_is_shown(read, offset):
    codes = b"\xa35ml"
    book = read(pdf_in_font(b"ABCDEF+SymbolMT", {code: code + offset for code in codes}, codes))
    assert book.rules[1].text == f"{BEFORE}≤5μλ{AFTER}"


def test_a_pdf_s_unknown_symbol_is_reported(read):
    assert "page 1: a symbol could not be read" in read(pdf_in_font(b"Own", {109: 0xE123}, b"m")).report.warnings[0]


def test_right_to_left_text_is_refused_in_a_pdf_and_read_in_order_elsewhere(read):
    hebrew = {code: 0x5D0 + code - 97 for code in range(97, 123)}
    with pytest.raises(InputError, match="page 1: right-to-left text is not handled"):
        read(pdf_in_font(b"David", hebrew, b"abcde fghij klmno pqrst uvwxy abcde"))
    assert "page 1: right-to-left words" in read(pdf_in_font(b"David", hebrew, b"abc")).report.warnings[0]
    rules = ["אורח יחתום בספר תוך 3 ימים.", "כלב ימתין בחוץ.", "يجب على الضيف دفع 20 دينارا."]
    assert [rule.text for rule in read(word_file(*(paragraph(run(each)) for each in rules))).rules] == rules
    assert [rule.text for rule in read("".join(f"{n}. {each}\n" for n, each in enumerate(rules, 1))).rules] == rules


GAP = MARGIN + stringWidth(f"Rule 2. {BEFORE}", "Helvetica", 10)


def with_gap(width, fill, blank=""):
    def draw(canvas):
        lines(f"Rule 1. {FIRST}", f"Rule 2. {BEFORE}{blank}", f"Rule 3. {LAST}", pitch=22)(canvas)
        canvas.drawString(GAP + width, 738, AFTER)
        fill(canvas)

    return drawn(draw)


BOX = {"x": GAP, "y": 734, "width": 56, "height": 15}
OPTIONS = [("one bag", "1"), ("two bags", "2")]
FIELDS = {
    "six bags": lambda canvas: canvas.acroForm.textfield(name="a", value="six bags", **BOX),
    "two bags": lambda canvas: canvas.acroForm.choice(name="a", value="2", options=OPTIONS, **BOX),
}


@pytest.mark.parametrize("blank", ["", "_" * 10, "." * 20])
@pytest.mark.parametrize("shown", FIELDS)
def test_a_pdf_s_filled_field_takes_the_place_of_its_blank(read, shown, blank):
    book = read(with_gap(56, FIELDS[shown], blank))
    assert texts(book) == {"Rule 1": FIRST, "Rule 2": BEFORE + shown + AFTER, "Rule 3": LAST}
    assert_well_formed(book)


def test_a_field_is_read_after_its_form_is_lost_and_not_if_it_is_hidden(read):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(with_gap(56, FIELDS["six bags"])))
    del writer.root_object["/AcroForm"]
    writer.write(out := io.BytesIO())
    assert read(out.getvalue()).rules[1].text == f"{BEFORE}six bags{AFTER}"
    hidden = with_gap(56, lambda canvas: canvas.acroForm.textfield(value="six", annotationFlags="hidden", **BOX))
    assert "six" not in read(hidden).rules[1].text


@pytest.mark.parametrize(("size", "up", "down"), [(7, 4, 3.5), (10, 6.8, 6.9)])
def test_a_pdf_s_stacked_fraction(read, size, up, down):
    width = stringWidth("16", "Helvetica", size)

    def fraction(canvas):
        canvas.setFont("Helvetica", size)
        canvas.drawCentredString(GAP + width / 2, 738 + up, "3")
        canvas.rect(GAP, 740.3, width, 0.4, stroke=0, fill=1)
        canvas.drawCentredString(GAP + width / 2, 738 - down, "16")

    assert read(with_gap(width, fraction)).rules[1].text == f"{BEFORE}3/16{AFTER}"


THREE = (f"Rule 1. {FIRST}", "Rule 2. An owner must pay the fee that this table gives.", f"Rule 3. {LAST}")


@pytest.mark.parametrize("shift", [(0, 0), (0.3, 0), (0.7, -0.7)])
@pytest.mark.parametrize("again", [THREE, THREE[:1], ("Rule 1. A member",)], ids=len)
def test_text_that_is_drawn_again_is_read_once(read, shift, again):
    more = [f"Rule {number}. {LAST}" for number in range(4, 12)]

    def draw(canvas):
        lines(*THREE, *more)(canvas)
        for _ in range(2):
            canvas.translate(*shift)
            lines(*again)(canvas)

    book = read(drawn(draw))
    assert [f"{rule.label}. {rule.text}" for rule in book.rules] == [*THREE, *more]
    assert book.report.warnings == ()


def turned(canvas, degrees, x, y, rows):
    canvas.saveState()
    canvas.translate(x, y)
    canvas.rotate(degrees)
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            canvas.drawString(110 * across, -15 * down, cell)
    canvas.restoreState()


@pytest.mark.parametrize("count", [2, 20])
@pytest.mark.parametrize(("degrees", "x", "y"), [(90, 120, 400), (-90, 480, 700), (180, 480, 380)])
def test_a_turned_table_is_read_where_it_stands(read, degrees, x, y, count):
    rows = (("Berth", "Longest boat", "Fee"), *((f"Pier {n}", f"{n + 4} metres", f"{n}0 euros") for n in range(count)))

    def draw(canvas):
        lines(*THREE[:2])(canvas)
        lines(THREE[2], top=300)(canvas)
        turned(canvas, degrees, x, y, rows)

    book = read(drawn(draw))
    assert (labels(book), book.report.warnings) == (["Rule 1", "Rule 2", "Rule 3"], ())
    assert [table.rows for table in book.rules[1].tables] == [rows]
    assert book.rules[2].text == LAST


def test_turned_column_heads_head_their_columns(read):
    rows = (("Boat", "Summer", "Winter"), ("Dinghy", "12", "8"), ("Yacht", "30", "20"))

    def draw(canvas):
        lines(*THREE[:2])(canvas)
        canvas.drawString(MARGIN, 680, "Boat")
        for across, head in enumerate(rows[0][1:], 1):
            turned(canvas, 90, MARGIN + 110 * across + 8, 678, [[head]])
        turned(canvas, 0, MARGIN, 662, rows[1:])

    assert read(drawn(draw)).rules[1].tables[0].rows == rows


def test_other_turned_words_and_pictures_are_reported_and_stamps_are_not(read):
    def page(number):
        def draw(canvas):
            lines(f"Rule {number}. {FIRST * number}")(canvas)
            turned(canvas, 90, 20, 300, [[f"Printed for the club on day {number} and not to be copied or sold"]])
            turned(canvas, 90, 520, 300, [["Uncontrolled copy"]])
            if number < 3:
                turned(canvas, 45 * number, 300, 400, [[("Deep water", "High tide")[number - 1]]])
            else:
                canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 100, 300, 300, 200)

        return draw

    book = read(drawn(*map(page, (1, 2, 3))))
    assert [rule.text for rule in book.rules] == [FIRST * number for number in (1, 2, 3)]
    assert book.report.warnings == (
        "rules, pages 1-2: words set at an angle were not read; check the original.",
        "rules, page 3: a picture was not read; check the original.",
    )
