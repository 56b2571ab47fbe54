import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.compiler.reading.harbour import saved
from tests.compiler.reading.views import texts

W = nsdecls("w")
LEVELS = [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"), ("lowerRoman", "(%4)")]


def numbered_document(levels=LEVELS):
    document = docx.Document()
    definitions = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (style, text) in enumerate(levels)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{definitions}</w:abstractNum>'))
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    for number, override in ((90, ""), (91, restart)):
        numbering.append(parse_xml(f'<w:num {W} w:numId="{number}"><w:abstractNumId w:val="90"/>{override}</w:num>'))
    return document


def number(owner, depth, instance=90):
    properties = f'<w:numPr {W}><w:ilvl w:val="{depth}"/><w:numId w:val="{instance}"/></w:numPr>'
    owner.get_or_add_pPr().append(parse_xml(properties))


def test_automatic_numbers_are_counted_as_word_shows_them(read):
    document = numbered_document()
    number(document.styles["Heading 1"].element, 0)
    document.add_heading("Entry", 1)
    for depth, text in [
        (1, "A team must name:"),
        (2, "a captain who is:"),
        (3, "an adult; and"),
        (3, "a member;"),
        (2, "a coach."),
        (1, "Entries close in May."),
    ]:
        number(document.add_paragraph(text)._p, depth)
    number(document.add_paragraph("Play")._p, 0, instance=91)
    number(document.add_paragraph("Games last an hour.")._p, 1, instance=91)
    book = read(saved(document))
    assert texts(book) == {
        "1.1": "A team must name:\n(a) a captain who is:\n(i) an adult; and\n(ii) a member;\n(b) a coach.",
        "1.2": "Entries close in May.",
        "7.1": "Games last an hour.",
    }
    assert [rule.headings for rule in book.rules] == [("1 Entry",), ("1 Entry",), ("7 Play",)]


def test_a_number_may_carry_a_word(read):
    document = numbered_document([("upperRoman", "Article %1."), ("decimal", "Section %2.")])
    for depth, text in [
        (0, "Name"),
        (1, "The club is the Otters."),
        (0, "Dues"),
        (1, "Dues are ten pounds."),
        (1, "They are due in May."),
    ]:
        number(document.add_paragraph(text)._p, depth)
    assert list(texts(read(saved(document)))) == ["Article I, Section 1", "Article II, Section 1", "Section 2"]


def test_tracked_changes_are_accepted_and_field_codes_and_hidden_text_are_left_out(read):
    document = docx.Document()
    paragraph = document.add_paragraph("1. Players must ")
    for xml in (
        f"<w:del {W}><w:r><w:delText>not </w:delText></w:r></w:del>",
        f'<w:ins {W}><w:r><w:t xml:space="preserve">always </w:t></w:r></w:ins>',
        f"<w:r {W}><w:instrText>REF _Ref1</w:instrText></w:r>",
        f"<w:r {W}><w:rPr><w:vanish/></w:rPr><w:t>secretly</w:t></w:r>",
        f"<w:hyperlink {W}><w:r><w:t>warm</w:t><w:noBreakHyphen/><w:t>up.</w:t></w:r></w:hyperlink>",
    ):
        paragraph._p.append(parse_xml(xml))
    document.add_paragraph("2. Players must rest.")
    assert texts(read(saved(document))) == {"1": "Players must always warm-up.", "2": "Players must rest."}


def test_rules_that_are_laid_out_in_a_table_are_still_rules(read):
    document = docx.Document()
    rules = {"1.1": "Cars must have brakes.", "1.2": "Cars must have lights.", "2.1": "Drivers must be sober."}
    for row, cells in zip(document.add_table(3, 2).rows, rules.items(), strict=True):
        row.cells[0].text, row.cells[1].text = cells
    assert texts(read(saved(document))) == rules
