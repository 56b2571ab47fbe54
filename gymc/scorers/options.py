"""Read answers to a prompt that offers lettered options."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from gymc.scorers.answers import Mention
from gymc.scorers.reading import Scorable, own_words, prompt_of, tidy

_OPTION = re.compile(r"^\(?([A-Z])[.):] (.+)$", re.MULTILINE)
_LABEL_AT_END = re.compile(r"(?<!\w)([A-Z])(?:[.):,] | - | \()[\"“]?$")
_CAPITAL = re.compile(r"((?<![\w'])[A-Z](?![\w']))")
_LETTER = re.compile(r"(?<![\w'])(?<!\w\.)[A-Za-z](?![\w']|\.\w)")
_ARTICLE = re.compile(r" (?!(?:is|or|and|because|since|as|fits|matches|defines|seems|then|but|was|would)\b)[a-z\"“]")
_NAMES_OPTION = re.compile(r"(?:answer|option|choice|letter|definition)(?: is)?:? \(?$|^\(?$|\bor $")
_NAMES_OTHER = re.compile(r"\b(?:class|category|type|appendix|annex|part|subpart|table|schedule|grade) $")
_ENDS = re.compile(r"$|[\n.,:)]| [-–—(]| (?:or|because|is (?:the )?(?:correct|right))\b")


def lettered(task: Scorable, response: str) -> str:
    """The response in lower case but for lone capitals, and without the options' texts.

    An option's text alone is dropped, or quoting the rule would win. After another letter it is a second answer.
    """
    text = folded(own_words(task, response))
    if len(text) > 3:
        for letter, option in _options(prompt_of(task)):
            if letter in task.choices and option in text:
                *pieces, last = text.split(option)
                text = "".join(_before_option(piece, letter) for piece in pieces) + last
    return text


def _before_option(piece: str, letter: str) -> str:
    label = _LABEL_AT_END.search(piece[-6:])
    if label is None:
        return f"{piece}…"
    return piece.rstrip(' .:-(,"“') + ("" if label[1] == letter else f", {letter}")


def folded(text: str) -> str:
    """In lower case, but for lone capitals."""
    pieces = _CAPITAL.split(text)
    pieces[::2] = [piece.casefold() for piece in pieces[::2]]
    return "".join(pieces)


@lru_cache(maxsize=1024)
def _options(prompt: str) -> list[tuple[str, str]]:
    """The letters and texts of the prompt's last list of options, longest first, as one may contain another."""
    options = {letter: folded(text).rstrip(".;, ") for letter, text in _OPTION.findall(tidy(prompt))}
    return sorted(((letter, text) for letter, text in options.items() if len(text) > 3), key=lambda o: -len(o[1]))


def letter_mentions(text: str, choices: Sequence[str]) -> Iterator[Mention[str]]:
    """The letters that name an option, and not the article "a", a clause "(b)" or the B of "Class B"."""
    for found in _LETTER.finditer(text):
        letter, (start, end) = found[0], found.span()
        if letter.upper() not in choices:
            continue
        before = text[max(0, start - 20) : start].rpartition("\n")[2]
        if letter.islower():
            named = bool(_NAMES_OPTION.search(before) and _ENDS.match(text, end))
        else:
            opens = not before or before.endswith((". ", ": ", '"', "“", ") ", "- "))
            named = not (letter in "AI" and opens and _ARTICLE.match(text, end)) and not _NAMES_OTHER.search(before)
        if named:
            yield Mention(start, end, letter.upper())
