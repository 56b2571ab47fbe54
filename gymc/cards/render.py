"""Put a card together: its Hugging Face metadata, its template's text, and a stamp that says how it was written."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from gymc.cards.escaping import templates
from gymc.cards.sandbox import render_apart
from gymc.decoding import decode
from gymc.errors import InputError
from gymc.store.manifests import TEMPLATE
from gymc.verification.versions import version_of

_STAMP = re.compile(rb"\n<!-- gymc card (\d{1,6}) -->\n\Z")


@dataclass(frozen=True)
class Template:
    """A user's own."""

    source: str
    path: Path


@dataclass(frozen=True)
class Card:
    built_in: str
    """The name of the template that serves if the user has none."""
    metadata: Mapping[str, Any]
    values: Mapping[str, Any]
    """Plain JSON, so that a template can call nothing of ours."""
    caution: str = ""
    """Markdown that stands above a user's template, which therefore cannot hide it."""

    def render(self, template: Template | None = None) -> str:
        if template is None:
            text = templates().get_template(self.built_in).render(self.values)
        else:
            notice = f"{self.caution} This card was written from its author's own template, `{TEMPLATE}`.".strip()
            text = f"> {notice}\n\n{render_apart(template.source, self.values, template.path)}"
        front = yaml.safe_dump(dict(self.metadata), sort_keys=False, allow_unicode=True, width=10_000)
        version = version_of(f"{self.built_in.partition('.')[0]} card")
        return f"---\n{front}---\n\n{text.strip()}\n\n<!-- gymc card {version} -->\n"


def card_version(card: bytes) -> int:
    """Version 1 had no stamp."""
    return int(stamp[1]) if (stamp := _STAMP.search(card)) else 1


def read_template(path: Path) -> Template:
    try:
        text = decode(path.read_bytes(), path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the path of a Jinja template.") from None
    if not text.strip() or text.startswith("---"):
        raise InputError(f"{path}: is empty, or opens with front matter, which gymc writes. Give only the card's text.")
    return Template(text.replace("\r\n", "\n").replace("\r", "\n"), path)


def stored_template(folder: Path) -> Template | None:
    return read_template(folder / TEMPLATE) if (folder / TEMPLATE).is_file() else None


def language_tags(language: str) -> dict[str, list[str]]:
    """The Hub refuses a card whose language is not an ISO 639 code."""
    return {"language": [language.lower()]} if re.fullmatch("[a-zA-Z]{2,3}", language) else {}
