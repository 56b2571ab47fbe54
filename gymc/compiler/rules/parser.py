"""Read an expression. Nothing in it is ever run as Python."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction

from gymc.compiler.rules import dimensions, nodes
from gymc.compiler.rules.nodes import CHOICE, DATE, PLAIN, TRUTH, Node, ValueType
from gymc.compiler.rules.specfile import MistakeError, suggestion

LONGEST = 2000
MOST_BRACKETS = 20
FUNCTIONS = {"min": None, "max": None, "abs": 1, "round": 2, "round_up": 2, "round_down": 2}
"""With how many values each takes. None is two or more."""

_COMPARISONS = {
    "is at most": "<=", "is at least": ">=", "is more than": ">", "is less than": "<", "is no later than": "<=",
    "is no earlier than": ">=", "is before": "<", "is after": ">", "is not": "!=", "is": "==", "=": "==", "≤": "<=",
    "≥": ">=", "≠": "!=", **{op: op for op in nodes.COMPARISONS},
}  # fmt: skip
_SYMBOLS = "".join(dimensions.SYMBOLS)
_TYPOGRAPHY = str.maketrans("−–‘’“”", "--''\"\"")
_PRODUCTS = {"*": "*", "×": "*", "of": "*", "/": "/", "÷": "/"}
KEYWORDS = frozenset({"and", "or", "not", "in", "is", "of", "per", "after", "before", "between", *FUNCTIONS})
_TOKEN = re.compile(
    r"""\d{4}-\d\d-\d\d|\d?\d:\d\d|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+|"[^"]*"|'[^']*'|[<>=!]=|"""
    r"(?:[^\W\d]|°)\w*(?:\^[23])?|\S"
)


@dataclass(frozen=True)
class Scope:
    resolve: Callable[[str], Node]
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    counted: tuple[str, ...] = ()
    names: frozenset[str] = frozenset()
    over: Callable[[str, Node], Node] | None = None
    """Applies `sum`, `count`, `min` or `max` to every item of a list."""


def parse(text: str, scope: Scope) -> Node:
    if len(text) > LONGEST:
        raise MistakeError(f"an expression may have {LONGEST} characters. Split it into a list, or into amounts.")
    parser = _Parser(text, scope)
    node = parser.disjunction()
    if parser.next:
        cure = suggestion(parser.next, ("and", "or"), "Put an operator before it, such as `and`, `<=` or `*`.")
        raise MistakeError(f"in `{text}`, `{parser.next}` is not expected. {cure}")
    return nodes.bounded(node)


class _Parser:
    def __init__(self, text: str, scope: Scope) -> None:
        self.text, self.scope = text, scope
        self.tokens = _TOKEN.findall(text.translate(_TYPOGRAPHY))
        self.at = self.brackets = 0

    @property
    def next(self) -> str:
        return self.ahead(0)

    def ahead(self, count: int) -> str:
        return str(self.tokens[self.at + count]) if self.at + count < len(self.tokens) else ""

    def pop(self) -> str:
        self.at += 1
        return self.ahead(-1)

    def take(self, *phrases: str) -> str:
        for phrase in phrases:
            if self.tokens[self.at : self.at + len(words := phrase.split())] == words:
                self.at += len(words)
                return phrase
        return ""

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise MistakeError(f"in `{self.text}`, `{token}` is missing before {self.next or 'the end'}. Add it.")

    def several(self, separator: str, read: Callable[[], Node]) -> list[Node]:
        parts = [read()]
        while self.take(separator):
            parts.append(read())
        return parts

    def disjunction(self) -> Node:
        parts = self.several("or", self.conjunction)
        return parts[0] if len(parts) == 1 else nodes.joined("or", parts)

    def conjunction(self) -> Node:
        parts = self.several("and", self.negation)
        return parts[0] if len(parts) == 1 else nodes.joined("and", parts)

    def negation(self) -> Node:
        denied = False
        while self.take("not"):
            denied = not denied
        return nodes.negated(self.comparison()) if denied else self.comparison()

    def comparison(self) -> Node:
        left = self.sum()
        if left.kind == CHOICE and not self.next and self.at == 1:  # The key of a table.
            return left
        if left.kind == CHOICE:
            return self.membership(left)
        if left.kind == TRUTH and self.next in _COMPARISONS:
            raise MistakeError(f"in `{self.text}`, a condition is compared. Write it alone, or after `not`.")
        if self.take("is between", "between"):
            least = nodes.applied(">=", left, self.sum())
            self.expect("and")
            return nodes.all_of(least, nodes.applied("<=", left, self.sum()))
        links = []
        while phrase := self.take(*_COMPARISONS):
            links.append(nodes.applied(_COMPARISONS[phrase], left, left := self.sum()))
        return nodes.all_of(*links) if links else left

    def membership(self, variable: Node) -> Node:
        options = variable.words or self.scope.choices[variable.name]
        phrase = self.take("is not in", "is in", "not in", "in", "is not", "is", "==", "=", "!=")
        if not phrase:
            raise MistakeError(f"{variable.name} is a choice. Write `{variable.name} is {options[0]}`.")
        closer = phrase.endswith("in") and {"(": ")", "[": "]"}.get(self.take("(", "["))
        chosen = {self.option(variable.name, options)}
        while closer and self.take(","):
            chosen.add(self.option(variable.name, options))
        if closer:
            self.expect(closer)
        node = Node("among", TRUTH, (variable,), options=frozenset(chosen))
        return nodes.negated(node) if "not" in phrase or phrase == "!=" else node

    def option(self, variable: str, options: Sequence[str]) -> int:
        for option in sorted(options, key=len, reverse=True):
            if self.next in (f'"{option}"', f"'{option}'"):
                self.pop()
                return options.index(option)
            if self.take(" ".join(_TOKEN.findall(option.translate(_TYPOGRAPHY)))):
                return options.index(option)
        raise MistakeError(f"`{self.next}` is not a choice of {variable}. {suggestion(self.next, options)}")

    def sum(self) -> Node:
        left = self.product()
        while op := self.take("+", "-", "after", "before"):
            right = self.product()
            if op in ("after", "before") and left.kind == DATE:
                raise MistakeError(f"in `{self.text}`, `is` is missing before `{op}`. Add it.")
            operands = (left, right) if op in "+-" else (right, left)
            left = nodes.bounded(nodes.applied({"after": "+", "before": "-"}.get(op, op), *operands))
        return left

    def product(self) -> Node:
        left = self.atom()
        while op := self.take(*_PRODUCTS):
            left = nodes.bounded(nodes.applied(_PRODUCTS[op], left, self.atom()))
        return left

    def atom(self) -> Node:
        token = self.pop()
        if token == "(" or token in FUNCTIONS or (token in ("sum", "count") and self.next == "("):
            return self.bracketed(token)
        if re.fullmatch(r"\d{4}-\d\d-\d\d", token):
            return _date(token)
        if re.fullmatch(r"\d?\d:\d\d", token):
            return _time(token)
        if token == "-" and not re.match(rf"[\d.{_SYMBOLS}]", self.next):
            raise MistakeError(f"in `{self.text}`, a minus sign may stand only before a number. Write -1 * NAME.")
        if re.match(rf"[\d{_SYMBOLS}-]|\.\d", token):
            self.at -= 1
            return self.quantity()
        if not token.isidentifier() or token in KEYWORDS:
            raise MistakeError(f"in `{self.text}`, a name or a value is missing before {token or 'the end'}. Add one.")
        return self.scope.resolve(token)

    def bracketed(self, opener: str) -> Node:
        self.brackets += 1
        if self.brackets > MOST_BRACKETS:
            raise MistakeError(f"more than {MOST_BRACKETS} brackets are open. Simplify the expression.")
        if opener == "(":
            node = self.disjunction()
        else:
            self.expect("(")
            args = self.several(",", self.disjunction if opener == "count" else self.sum)
            wanted = FUNCTIONS.get(opener, 1)
            if len(args) == 1 and opener in ("sum", "count", "min", "max") and self.scope.over:
                node = self.scope.over(opener, args[0])
            elif opener not in FUNCTIONS or len(args) != (wanted or max(2, len(args))):
                raise MistakeError(f"{opener} takes {wanted or 'two or more'} value(s). Put `, ` between values.")
            else:
                node = nodes.applied(opener, *args)
        self.expect(")")
        self.brackets -= 1
        return node

    def quantity(self) -> Node:
        sign, symbol, digits = self.take("-"), self.take(*dimensions.SYMBOLS), self.pop()
        if not re.fullmatch(r"[\d,]{0,24}\.?\d{1,12}", digits, re.ASCII):
            raise MistakeError(f"in `{self.text}`, `{digits}` is not a number that can be used. Write one such as 2.5.")
        number = Fraction(sign + digits.replace(",", ""))
        unit = dimensions.money(symbol) if symbol else self.unit()
        if unit is None:
            return Node("literal", PLAIN, name=dimensions.digits_of(number), value=dimensions.whole(number))
        value, dimension, words = unit.base(number), unit.dimension, unit.say(unit.base(number))
        while self.take("per") or (self.next == "/" and self.ahead(1) not in self.scope.names and self.slash()):
            if (per := self.unit()) is None or per.offset:
                raise MistakeError(f"in `{self.text}`, a unit is missing after `per`. Add one, such as `per metre`.")
            value, dimension = dimensions.whole(value / per.factor), dimensions.combined(dimension, per.dimension, -1)
            words += f" per {per.named(many=False)}"
        return Node("literal", ValueType("number", dimension), name=words, value=value, unit=unit)

    def slash(self) -> bool:
        return self.ahead(1).isidentifier() and self.ahead(1) not in KEYWORDS and bool(self.pop())

    def unit(self) -> dimensions.SpecUnit | None:
        if self.take("%"):
            return dimensions.unit_named("%")
        words: list[str] = []
        while re.match(r"[^\W\d]|°", self.next) and (self.next not in KEYWORDS or (self.next == "min" and not words)):
            words.append(self.pop())
            joined = f"{words[-1]}-{self.ahead(1)}"
            if self.next == "-" and self.ahead(1) not in self.scope.names and dimensions.physical(joined):
                words[-1], self.at = joined, self.at + 2
        if not words:
            return None
        # As one unit, km/h keeps its spelling and can be the unit that an amount is asked in.
        if self.next in ("/", "per") and self.ahead(1) not in self.scope.names and self.ahead(1).isalpha():
            rate = dimensions.physical(f"{' '.join(words)}{'/' if self.next == '/' else ' per '}{self.ahead(1)}")
            if rate and not {words[-1].removesuffix("s"), self.ahead(1)} & set(self.scope.counted):
                self.at += 2
                return rate
        return dimensions.unit_named(" ".join(words), self.scope.counted)


def _date(token: str) -> Node:
    try:
        value = date.fromisoformat(token).toordinal() * dimensions.DAY
    except ValueError:
        raise MistakeError(f"{token} is not a date. Write year-month-day, such as 2026-03-31.") from None
    return Node("literal", DATE, name=dimensions.say_date(value), value=value)


def _time(token: str) -> Node:
    hours, minutes = map(int, token.split(":"))
    if minutes > 59 or hours * 60 + minutes > 24 * 60:
        raise MistakeError(f"{token} is not a time of day. Write one from 00:00 to 24:00.")
    value, kind = dimensions.CLOCK.base(hours * 60 + minutes), ValueType("number", dimensions.TIME)
    return Node("literal", kind, name=f"{hours:02}:{minutes:02}", value=value, unit=dimensions.CLOCK)
