"""Word's number formats: how each writes a paragraph's number."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from gymc.compiler.reading.numbering.numerals import counter_text

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine


def _run(first: str, count: int) -> str:
    return "".join(chr(ord(first) + step) for step in range(count))


_FIRST_COUNTERS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_FIRST_COUNTERS |= {"decimal": "1", "decimalHalfWidth": "1"}
_PATTERNS = {"none": "", "decimalZero": "{:02}", "numberInDash": "- {} -", "hex": "{:X}"}
_DIGITS = {
    **dict.fromkeys(("decimalFullWidth", "decimalFullWidth2"), _run("０", 10)),
    **dict.fromkeys(("ideographDigital", "japaneseDigitalTenThousand", "taiwaneseDigital"), "〇一二三四五六七八九"),
    "koreanDigital": "영일이삼사오육칠팔구",
    "koreanDigital2": "零一二三四五六七八九",
    "hindiNumbers": _run("०", 10),
    "thaiNumbers": _run("๐", 10),
}
_RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
_SERIES = {
    **dict.fromkeys(("decimalEnclosedCircle", "decimalEnclosedCircleChinese"), _run("①", 20)),
    "decimalEnclosedFullstop": _run("⒈", 20),
    "decimalEnclosedParen": _run("⑴", 20),
    "ideographEnclosedCircle": _run("㈠", 10),
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
    "aiueo": _run("ｱ", 44),
    "aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "iroha": "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳ",
    "irohaFullWidth": "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス",
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "russianLower": _RUSSIAN,
    "russianUpper": _RUSSIAN.upper(),
    "hebrew1": "אבגדהוזחטי",
    "hebrew2": "אבגדהוזחטיכלמנסעפצקרשת",
    "chicago": "*†‡§",
}
_CARDINAL = ("spellout-numbering",)
_FINANCIAL = ("spellout-cardinal-financial",)
# The language, where the format has its own, and the names that CLDR's rules go by.
_SPELT = {
    "cardinalText": ("", _CARDINAL),
    "ordinalText": ("", ("spellout-ordinal", "spellout-ordinal-masculine")),
    **dict.fromkeys(("chineseCounting", "chineseCountingThousand"), ("zh", _CARDINAL)),
    **dict.fromkeys(("taiwaneseCounting", "taiwaneseCountingThousand"), ("zh_Hant", _CARDINAL)),
    "chineseLegalSimplified": ("zh", _FINANCIAL),
    "ideographLegalTraditional": ("zh_Hant", _FINANCIAL),
    "japaneseCounting": ("ja", _CARDINAL),
    "japaneseLegal": ("ja", _FINANCIAL),
    "koreanCounting": ("ko", _CARDINAL),
    "koreanLegal": ("ko", ("spellout-cardinal-native",)),
    "hindiCounting": ("hi", _CARDINAL),
    "thaiCounting": ("th", _CARDINAL),
    "vietnameseCounting": ("vi", _CARDINAL),
}


def written(value: int, style: str, language: str) -> str | None:
    """The number as the format shows it in a document of that language, or None if that is not known."""
    if style in _FIRST_COUNTERS:
        return counter_text(value, _FIRST_COUNTERS[style])
    if style in _PATTERNS:
        return _PATTERNS[style].format(value)
    if style in _DIGITS:
        return str(value).translate(str.maketrans("0123456789", _DIGITS[style]))
    if style in _SERIES:
        return _SERIES[style][value - 1] if 0 < value <= len(_SERIES[style]) else None
    if style == "ordinal":
        return _ordinal(value, language)
    if style in _SPELT and value >= 0:
        return _spelt(value, _SPELT[style][0] or language, _SPELT[style][1])
    return None


def _ordinal(value: int, language: str) -> str | None:
    english = "th" if value % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    endings = {"en": english, "de": ".", "fr": "er" if value == 1 else "e", "es": "º", "pt": "º", "it": "°", "nl": "e"}
    return f"{value}{endings[language]}" if language in endings else None


def _spelt(value: int, language: str, rules: tuple[str, ...]) -> str | None:
    engine = _engine(language)
    known = [name for name in rules if engine and name in engine.rulesets]
    return engine.format_number(value, ruleset_names=known[:1]).text.capitalize() if engine and known else None


@lru_cache(maxsize=16)
def _engine(language: str) -> RbnfEngine | None:
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(language) if language in RbnfEngine.get_supported_languages() else None
