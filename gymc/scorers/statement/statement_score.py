"""The reward is the share of the reference's content, times what each fault leaves of it."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from gymc.scorers.answers import NO_ANSWER, wavers
from gymc.scorers.quantities import Amount, same
from gymc.scorers.reading import Scorable, plain_prompt, prompt_of, spoken, tidy
from gymc.scorers.statement import form
from gymc.scorers.statement.agreement import clause_faults
from gymc.scorers.statement.claims import MODALS, claims_of
from gymc.scorers.statement.clause import Claims
from gymc.scorers.statement.conditions import condition_faults
from gymc.scorers.statement.faults import CONTRADICTS, DIFFERS, DOUBTFUL, OPPOSITE, REPLACED, Fault
from gymc.scorers.statement.reordering import exchange_faults, opposed_runs, opposed_word_faults, order_faults
from gymc.scorers.statement.words import ACTORS, Words, akin, tokens_of, words_of
from gymc.types.score import Score

CHECKS = ("polarity", "modality", "quantities", "actors", "terms", "order", "conditions", "focus", "fluency")
CORRECT_FROM = 0.6
"""The least reward that counts as correct. A response with a fault of meaning stays below it."""
GIVEN_AWAY = 0.35
"""The weight of a term that the scenario has too."""
UNKNOWN_SYNONYM = 0.7
"""The credit for a missing term, where a new one may stand for it and the rest is there."""
LONGEST = 12
"""A response this many times as long as the reference is padding, and is not read."""

_ANSWER = re.compile(r"(?:^|(?<=[.!?:] ))(?:final |my |the )?answer(?: is)?:", re.MULTILINE)
_WRAP = re.compile(r"\n(?=[a-z])")
_BOTH_WAYS = re.compile(r"\b(must|may|should|shall|can|is|does) or \1 ?not\b|\b(?:probably|possibly)\b|\?$")
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"”')]? |\n")
_REMARK = re.compile(r"(?:this|that|these steps|doing so|i|here|hope|let|see|sure|because|otherwise)\b")
_YES_OR_NO = re.compile(r"(yes|no)(?:$|[,.:;!\n]| ?[–—]| - )")


@dataclass(frozen=True)
class _Reference:
    text: str
    words: Words
    bare: list[str]
    claims: Claims
    counts: Counter[str]
    subjects: set[str]
    """The actors of its first main clause, for whom a response may say "you" or "they"."""
    wording: form.Wording
    opposed: list[tuple[str, str, str]]
    pairs: set[form.Run]
    runs: set[form.Run]
    slips: int
    wavers: bool


def score_statement(task: Scorable, response: str) -> Score:
    return compare(task.answer["text"], response, prompt_of(task), getattr(task, "scenario", ""))


def compare(reference: str, response: str, prompt: str = "", scenario: str = "") -> Score:
    wanted, text = _reference(reference), _unwrapped(spoken(response))
    if text != wanted.text and "answer" in text and not _ANSWER.search(wanted.text):
        text = _ANSWER.split(text, maxsplit=1)[-1].strip()
    if text == wanted.text and (text or response.strip() == reference.strip()):
        return _scored(1.0, [], text)
    if len(text) > LONGEST * len(wanted.text) + 400:
        return _scored(0.0, [Fault("focus", 0.0, "It is many times as long as the reference.")], text)
    words = words_of(text)
    bare = form.bare(words.words)
    if not bare:
        return Score(0.0, dict.fromkeys(("parsed", "correct", "content", *CHECKS), 0.0), NO_ANSWER)
    tokens, numbers = tokens_of(words.words), _number_keys(words.quantities, wanted.words.quantities)
    given, (known, known_amounts) = claims_of(tokens, iter(numbers)), _scenario(scenario)
    known = known | set(_number_keys(known_amounts, wanted.words.quantities))
    content, surplus = _content(wanted, given, known, bare)
    # A response that has the answer may open with the words of the question.
    restated = wanted.runs | form.prompt_runs(scenario) if content > 0.8 else wanted.runs
    of_meaning = [
        *clause_faults(wanted.claims, given),
        *condition_faults(wanted.claims, given, known),
        *order_faults(wanted.claims, given),
        *exchange_faults(wanted.claims, given),
        *opposed_word_faults(wanted.opposed, bare, wanted.claims, given),
        *_numbers(wanted, words, given, numbers, known, prompt),
    ]
    faults = [
        *_tempered(of_meaning, wanted, bare),
        *_commitment(wanted, text),
        *_second_answer(wanted, text, known),
        *form.scrambling(text, wanted.wording, form.slips(tokens) - wanted.slips),
        *form.padding(surplus),
        *form.echo(bare, restated, prompt),
    ]
    return _scored(content, faults, text)


def _unwrapped(text: str) -> str:
    """The text in lower case, with wrapped lines (those that open with a small letter) joined."""
    return _WRAP.sub(" ", text).casefold()


def _tempered(faults: list[Fault], wanted: _Reference, bare: list[str]) -> list[Fault]:
    """A fault in a near-copy is certain. In free wording it may be a misreading, so it leaves a little more."""
    if not faults:
        return faults
    novelty = sum(pair not in wanted.pairs for pair in pairwise(bare)) / len(bare)
    return [fault._replace(left=max(fault.left, REPLACED * novelty)) for fault in faults]


def _scored(content: float, faults: Sequence[Fault], text: str) -> Score:
    checks = dict.fromkeys(CHECKS, 1.0)
    for fault in faults:
        checks[fault.part] = min(checks[fault.part], fault.left)
    reward = round(content * math.prod(checks.values()), 6)
    worst = min(faults, key=lambda fault: fault.left, default=None)
    if worst and (worst.left < content or not worst.left) and worst.left < 0.95:
        why = worst.why
    elif content > 0.95:
        why = "It says what the reference says."
    else:
        why = f"It has {content:.0%} of the reference's content."
    parts = {"parsed": 1.0, "correct": float(reward >= CORRECT_FROM), "content": round(content, 6)}
    return Score(reward, parts | {name: round(left, 6) for name, left in checks.items()}, why, text[:120])


@lru_cache(maxsize=4096)
def _reference(reference: str) -> _Reference:
    text = _unwrapped(tidy(reference))
    words = words_of(text)
    tokens, bare = tokens_of(words.words), form.bare(words.words)
    claims = claims_of(tokens, iter(_number_keys(words.quantities, words.quantities)))
    unsure = wavers(text, 0, 0) or _BOTH_WAYS.search(text) is not None
    return _Reference(
        text,
        words,
        bare,
        claims,
        Counter(claims.keys),
        next((clause.agents & ACTORS for clause in claims.clauses if clause.kind == "main"), set()),
        form.wording(text),
        opposed_runs(bare),
        set(pairwise(bare)),
        form.runs(bare),
        form.slips(tokens),
        unsure,
    )


@lru_cache(maxsize=1024)
def _scenario(scenario: str) -> tuple[frozenset[str], list[Amount]]:
    words = words_of(tidy(scenario).casefold())
    return frozenset(token.key for token in tokens_of(words.words) if token.key), words.quantities


def _number_keys(found: Sequence[Amount], wanted: Sequence[Amount]) -> list[str]:
    """A key for each amount. One that equals an amount of the reference, in any unit, gets that amount's key."""
    return [
        next(
            (f"#{place}" for place, other in enumerate(wanted) if same(each, other)), f"#{each.size:g} {each.dimension}"
        )
        for each in found
    ]


def _content(wanted: _Reference, given: Claims, known: Set[str], bare: list[str]) -> tuple[float, float]:
    """The share of the reference that the response has, and what it adds, in lengths of the reference."""
    counts, present = wanted.counts, set(given.keys)
    wordy = (len(bare) - 1.6 * len(wanted.bare) - 6) / max(len(wanted.bare), 10)
    if not counts:
        return float(bare[: len(wanted.bare)] == wanted.bare and bool(wanted.bare)), wordy
    missing, novel = counts.keys() - present, present - counts.keys()
    if missing and novel:
        missing, novel = missing - akin(missing, novel), novel - akin(novel, missing)
    implied = known | (missing & wanted.subjects) if missing and novel.isdisjoint(ACTORS) else known
    total = len(counts) - (1 - GIVEN_AWAY) * len(counts.keys() & implied)
    lost = len(missing) - (1 - GIVEN_AWAY) * len(missing & implied)
    share = max(0.0, 1 - lost / total)
    if missing:
        share += (1 - share) * share * UNKNOWN_SYNONYM * min(1, len(novel) / len(missing))
    repeats = (len(given.keys) - len(present)) - (len(wanted.claims.keys) - len(counts))
    added = len(novel) - 0.6 * len(novel & known) - len(missing) + 1.5 * max(0, repeats - 1)
    return min(1.0, max(0.0, (share - 0.25) / 0.75)), max(added / (len(counts) + 2), wordy)


def _numbers(
    wanted: _Reference, words: Words, given: Claims, numbers: Sequence[str], known: Set[str], prompt: str
) -> Iterator[Fault]:
    amounts = wanted.words.quantities
    missing = [key for key in wanted.counts if key[0] == "#" and key not in numbers]
    novel = [(key, each) for key, each in zip(numbers, words.quantities, strict=True) if key not in wanted.counts]
    novel = [(key, each) for key, each in novel if (each.number, each.unit) != (1, None) or missing]
    if missing and novel:
        yield Fault("quantities", CONTRADICTS, "It gives another number or unit than the reference.")
    elif any(key not in known and each.dimension == other.dimension for key, each in novel for other in amounts):
        yield Fault("quantities", DIFFERS, "It gives a second number beside the reference's.")
    elif absent := [each for key in missing if key not in known and (each := amounts[int(key[1:])])[2:4] != (1, None)]:
        yield Fault(
            "quantities", REPLACED if any(each.unit for each in absent) else DOUBTFUL, "It leaves out a number."
        )
    for key, each in zip(numbers, words.quantities, strict=True):
        if key in wanted.counts and (each.unit is None) != (amounts[int(key[1:])].unit is None):
            # One of the two counts something that is no unit, such as points. The other must have that word too.
            counting, other = (given, wanted.claims) if each.unit is None else (wanted.claims, given)
            if dict(pairwise(counting.keys)).get(key, key) not in other.keys:
                yield Fault("quantities", REPLACED, "It does not give the reference's unit.")
    if wanted.words.labels - words.labels and any(
        label not in plain_prompt(prompt) for label in words.labels - wanted.words.labels
    ):
        yield Fault("terms", DOUBTFUL, "It cites another rule than the reference.")


def _second_answer(wanted: _Reference, text: str, known: Set[str]) -> Iterator[Fault]:
    """A sentence that the answer does not need, and that gives another instruction. A remark on the answer is none."""
    sentences = _SENTENCE_END.split(text)
    if len(sentences) <= len(_SENTENCE_END.split(wanted.text)):
        return
    parsed = [tokens_of(words_of(sentence).words) for sentence in sentences]
    terms = [{token.key for token in tokens if token.role == "term"} for tokens in parsed]
    needed, counts = {key for key in wanted.counts if key[0] != "#"}, Counter(key for own in terms for key in own)
    if len(needed - counts.keys()) > len(needed) / 5:
        return
    for sentence, tokens, own in zip(sentences, parsed, terms, strict=True):
        spare = not any(counts[key] == 1 for key in own & needed)
        directs = any(token.role in MODALS for token in tokens)
        # The scenario's own words may be said again, but not as a further duty.
        new = own - needed if directs else own - needed - known
        if spare and len(new) > 1 - directs and not sentence.endswith(":") and not _REMARK.match(sentence):
            yield Fault("conditions", DIFFERS, "It adds another instruction to the reference's.")


def _commitment(wanted: _Reference, text: str) -> Iterator[Fault]:
    if not wanted.wavers and (wavers(text, 0, 0) or _BOTH_WAYS.search(text)):
        yield Fault("modality", CONTRADICTS, "It hedges, or takes its answer back.")
    ours, theirs = _YES_OR_NO.match(wanted.text), _YES_OR_NO.match(text)
    if ours and theirs and ours[1] != theirs[1]:
        yield OPPOSITE
