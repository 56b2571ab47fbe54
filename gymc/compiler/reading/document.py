"""The form that every source format is read into: a flat list of blocks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from gymc.compiler.reading.rulebook import Method
from gymc.errors import InputError
from gymc.progress import SILENT, Progress

Box = tuple[float, float, float, float]
Rows = tuple[tuple[str, ...], ...]

PLAIN, BOLD, ITALIC = " ", "b", "i"


class PasswordNeeded(InputError):
    """A PDF is locked, and no password or a wrong one was given."""


@dataclass(frozen=True, slots=True)
class ReadRequest:
    """One file to read, and what the user said about it."""

    name: str
    data: bytes
    pages: str | None = None
    password: str | None = field(default=None, repr=False)
    progress: Progress = SILENT
    encoding: str | None = None
    text: str = field(default="", repr=False)
    """The data decoded, with every line ending as a line feed. Empty in a binary format."""


@dataclass(slots=True)
class Line:
    """One printed line, or one line of a text file."""

    text: str
    faces: str
    """PLAIN, BOLD or ITALIC for each character. Reliable up to the end of the line's first emphasis."""
    page: int | None = None
    box: Box | None = None
    number: int | None = None
    glue: str = " "
    """What joins it to the next line: nothing where a word is broken."""

    def cut(self, start: int, end: int) -> Line:
        return Line(self.text[start:end], self.faces[start:end], self.page, self.box, self.number, self.glue)


class Kind(Enum):
    TEXT = auto()
    HEADING = auto()
    TABLE = auto()
    CAPTION = auto()
    ASIDE = auto()
    """Printed, but part of no provision: a footnote, an amendment note, a contents entry, a figure's lettering."""


@dataclass(slots=True, eq=False)
class Block:
    """A paragraph, a list item, a heading or a table."""

    lines: list[Line]
    kind: Kind = Kind.TEXT
    rank: float = 0.0
    """How prominent a heading is. Up to MINOR_RANK it is no larger than the text."""
    indent: float = 0.0
    """Where the first line begins, in ems from the margin."""
    hang: float = 0.0
    """Where the following lines begin, or would."""
    runs_on: bool = False
    """It begins like a label or a marker, but is laid out as the next line of the block before."""
    small: bool = False
    """Set in smaller type than the text."""
    scanned: bool = False
    rows: Rows = ()
    caption: str = ""
    _text: str | None = None

    @property
    def text(self) -> str:
        """The lines, joined. Read it only once the lines are final."""
        if self._text is None:
            self._text = "".join([line.text + line.glue for line in self.lines]).rstrip()
        return self._text

    @property
    def faces(self) -> str:
        return "".join([line.faces + line.faces[-1:] * len(line.glue) for line in self.lines])[: len(self.text)]

    def replace_lines(self, lines: list[Line]) -> None:
        self.lines, self._text = lines, None

    def with_lines(self, lines: Iterable[Line]) -> Block:
        """A block laid out like this one, with other words."""
        layout = (self.kind, self.rank, self.indent, self.hang, self.runs_on, self.small, self.scanned)
        return Block(list(lines), *layout, self.rows, self.caption)

    def cut(self, start: int, end: int | None = None) -> Block:
        """The block that holds `text[start:end]`, less any space at its ends."""
        wanted = self.text[start:end]
        end = start + len(wanted.rstrip())
        start += len(wanted) - len(wanted.lstrip())
        kept, at = [], 0
        for line in self.lines:
            if max(start, at) < min(end, at + len(line.text)):
                kept.append(line.cut(max(0, start - at), end - at))
            at += len(line.text) + len(line.glue)
        return self.with_lines(kept)


MINOR_RANK = 1.05


def is_bold(faces: str) -> bool:
    """From end to end, but for a label at the start."""
    return faces[-1:] == BOLD and faces.count(BOLD) >= min(0.8 * len(faces), max(4, len(faces) - 8))


def table_block(rows: Sequence[tuple[str, ...]], places: Sequence[Line]) -> Block:
    """A table, written a row a line. `places` are its printed lines, which say where it is."""
    texts = [" | ".join(row).strip() for row in rows]
    lines = [
        replace(places[index * len(places) // len(rows)], text=text, faces=PLAIN * len(text))
        for index, text in enumerate(texts)
    ]
    return Block(lines, Kind.TABLE, rows=tuple(rows))


@dataclass(frozen=True, slots=True)
class PageReading:
    """How one page's text was got."""

    page: int | None
    sha256: str
    method: Method = "text"
    confidence: float | None = None


@dataclass(slots=True)
class Document:
    """One file's blocks in reading order."""

    blocks: list[Block]
    title: str = ""
    pages: list[PageReading] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
