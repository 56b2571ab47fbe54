"""Word files written as XML, for what python-docx cannot write."""

import io
import zipfile

from docx.oxml.ns import nsdecls


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, properties="", numbered=True, depth=0):
    number = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>' * numbered
    return f"<w:p><w:pPr>{number}{properties}</w:pPr>{''.join(runs)}</w:p>"


def word_file(*body, styles="", levels=(("decimal", "Rule %1"),), start=1):
    definitions = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (style, text) in enumerate(levels)
    )
    parts = {
        "document": f"<w:body>{''.join(body)}</w:body>",
        "styles": styles,
        "numbering": f'<w:abstractNum w:abstractNumId="0">{definitions}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    }
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {nsdecls('w', 'm', 'a')}>{content}</w:{name}>")
    return out.getvalue()
