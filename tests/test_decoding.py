import pytest

from gymc.compiler.reading import read_rulebook
from gymc.config import BuildConfig
from gymc.decoding import decode
from gymc.errors import InputError

RULES = "1. A member must pay the fee.\n2. A guest must not bring {} to the quay.\n3. Dogs must stay outside.\n"
POLISH = "1. Żeglarz nie może wpłynąć do portu po zmroku.\n2. Każda łódź musi mieć gaśnicę i światło.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (POLISH, "cp1250"),
        ("1. Член клуба не должен приводить более трёх гостей.\n2. Собаки остаются снаружи.", "cp1251"),
        ("第一条 会员不得携带宠物进入会所。\n第二条 会员应当按时缴纳会费。", "gbk"),
        ('<meta charset="x-sjis"><p>第一条 犬を連れて入ってはならない。①から③まで</p>', "cp932"),
        *((RULES.format(words), "cp1252") for words in ("½ litre", "£5", "€5", "¥500", "50 µg", "a member’s dog")),
        (RULES.format("tea"), "utf-16-le"),
        (RULES.format("tea"), "utf-32"),
    ],
)
def test_an_encoding_other_than_utf8_is_found_and_named(text, encoding):
    notes = []
    assert decode(text.encode(encoding), "a.txt", note=notes.append) == text
    assert len(notes) == 1
    assert notes[0].startswith("a.txt was read as ")


@pytest.mark.parametrize("text", ["", "a = 1", POLISH, "BMX rules: café", RULES.format("x") * 5000 + "é"], ids=len)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf8_is_read_without_remark(text, encoding):
    assert decode(text.encode(encoding), "a.txt", note=pytest.fail) == text


def test_a_given_encoding_wins_and_must_fit(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(RULES.format("crème brûlée").encode("cp850"))
    book = read_rulebook([path], encoding="cp850")
    assert book.rules[1].text == "A guest must not bring crème brûlée to the quay."
    assert book.report.warnings == ("a.txt was read as cp850.",)
    with pytest.raises(InputError, match="--encoding"):
        read_rulebook([path], encoding="utf-8")
    with pytest.raises(InputError, match=r"a\.txt: not utf-8 text"):
        decode(path.read_bytes(), "a.txt", "utf-8")


def test_an_unknown_encoding_is_refused():
    with pytest.raises(ValueError, match="'klingon' is not an encoding"):
        BuildConfig(encoding="klingon")
