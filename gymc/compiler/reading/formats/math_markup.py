"""Word's equations and MathML, written on one line: 3/4, m², √(a+b), v_max."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from gymc.compiler.reading.formats.wordstyles import name_of
from gymc.compiler.reading.language.characters import BEFORE_FRACTION, raised

_ENDS = "\1"
"""Stands after a fraction or a script, and becomes a space before a letter or a digit."""
_SIMPLE = re.compile(r"[\w.,′%]*|\([^()]*\)")


def word_equation(element: Any, text_of_run: Callable[[Any], str]) -> str:
    return _inline(_omml(element, text_of_run))


def mathml_equation(element: Any) -> str:
    return _inline(_mathml(element))


def fraction(above: str, below: str) -> str:
    return _inline(_fraction(above, below))


def _inline(text: str) -> str:
    """A mark at the start stays, as the words before the equation may end in a digit."""
    return BEFORE_FRACTION * text.startswith(BEFORE_FRACTION) + _spaced(text)


def _spaced(text: str) -> str:
    text = re.sub(rf"(?<=\d){BEFORE_FRACTION}|{_ENDS}(?=[\w({BEFORE_FRACTION}])", " ", text)
    # Letters in mathematical italics become plain ones, and invisible operators go.
    text = re.sub("[\U0001d400-\U0001d7ff\u210e]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return re.sub(f"[{BEFORE_FRACTION}{_ENDS}\u2061-\u2063]", "", text.replace("\u2064", " ")).strip()


def _grouped(text: str) -> str:
    text = _spaced(text)
    is_product = re.search(r"\d[^\W\d_²³]", text)  # 1/2a could be read in two ways
    return text if _SIMPLE.fullmatch(text) and (text[:1] == "(" or not is_product) else f"({text})"


def _fraction(above: str, below: str) -> str:
    return f"{BEFORE_FRACTION}{_grouped(above)}/{_grouped(below)}{_ENDS}" if above or below else ""


def _scripted(base: str, below: str = "", above: str = "") -> str:
    base = _grouped(base) if BEFORE_FRACTION in base else base
    if below:
        base += f"_{_grouped(below)}{_ENDS}"
    if re.fullmatch(r"[-−+]?\d*|[′″°∘*]", above):
        return base.removesuffix(_ENDS) + raised(above).replace("∘", "°") if above else base
    return f"{base.removesuffix(_ENDS)}^{_grouped(above)}{_ENDS}"


def _root(under: str, degree: str = "") -> str:
    return f"{_scripted('', above=degree)}√{_grouped(under)}{_ENDS}"


def _omml(element: Any, text_of_run: Callable[[Any], str]) -> str:
    name = name_of(element)

    def parts(tag: str) -> list[str]:
        return [_omml(child, text_of_run) for child in element.iterfind(f"{{*}}{tag}")]

    def part(tag: str) -> str:
        return "".join(parts(tag))

    def option(tag: str, default: str) -> str:
        found = element.find(f"{{*}}{name}Pr/{{*}}{tag}")
        return default if found is None else str(next(iter(found.attrib.values()), ""))

    match name:
        case "r":
            return text_of_run(element)
        case "f":
            is_stack = option("type", "bar") == "noBar"
            return f"{part('num')}; {part('den')}" if is_stack else _fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return _scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return _scripted("", part("sub"), part("sup")) + part("e")
        case "limLow":
            return _scripted(part("e"), below=part("lim"))
        case "limUpp":
            return _scripted(part("e"), above=part("lim"))
        case "rad":
            return _root(part("e"), part("deg"))
        case "d":
            return option("begChr", "(") + option("sepChr", "|").join(map(_spaced, parts("e"))) + option("endChr", ")")
        case "nary":
            return f"{_scripted(option('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
        case "func":
            return f"{part('fName')}{_ENDS}{part('e')}".replace(f"{_ENDS}(", "(")
        case "acc":
            return part("e") + option("chr", "\u0302")
        case "bar":
            return part("e") + ("\u0305" if option("pos", "bot") == "top" else "\u0332")
        case "mr":
            return ", ".join(parts("e"))
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(parts("mr") + parts("e") + parts("oMath"))
    if name in ("del", "moveFrom") or name.endswith("Pr") or (name == "phant" and option("show", "1") in ("0", "off")):
        return ""
    return "".join(_omml(child, text_of_run) for child in element)


def _mathml(element: Any) -> str:
    name = str(element.tag).rpartition(":")[2]
    is_struck = name == "menclose" and "strike" in element.get("notation", "")
    if name in ("annotation", "annotation-xml", "mphantom") or is_struck:
        return ""
    parts = [_mathml(child) for child in element]
    match name, parts:
        case "mfrac", [above, below]:
            return _fraction(above, below)
        case (("msup" | "mover"), [base, above]):
            return _scripted(base, above=above)
        case (("msub" | "munder" | "msubsup" | "munderover"), [base, *scripts]):
            return _scripted(base, *scripts[:2])
        case "msqrt", _:
            return _root("".join(parts))
        case "mroot", [under, degree]:
            return _root(under, degree)
        case "mfenced", _:
            return str(element.get("open", "(") + ", ".join(parts) + element.get("close", ")"))
        case (("mtable" | "mtr"), _):
            return ("; " if name == "mtable" else ", ").join(parts)
    own = element.text or ""
    return " " if name == "mspace" else (own if name == "mtext" else own.strip()) + "".join(parts)
