"""The rules that an author model drafted, each beside the fragments that it cites."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, get_args

import yaml
from pydantic import NonNegativeInt

from gymc.compiler.authoring.excerpt_draft import CHECKED, DISPUTED, LEFT_OUT, UNWRITTEN, ExcerptDraft, cited
from gymc.compiler.authoring.expressions import texts_in
from gymc.types.frozen import Frozen
from gymc.workbench.opened import OpenGym
from gymc.workbench.views import View

DRAFT_ROWS = 20

Standing = Literal["in doubt", "left out", "not written", "used", "no rule"]
"""In the order in which they need a person's attention."""


class DraftFilter(Frozen):
    standing: Standing | None = None
    rule: str | None = None
    page: NonNegativeInt = 0


def draft_list(gym: OpenGym, wanted: DraftFilter) -> View:
    rows = [row for draft in gym.drafts() for row in _rows(draft)]
    rows = [row for row in rows if wanted.rule in (None, *(each["rule"] for each in row["fragments"]))]
    rows.sort(key=lambda row: get_args(Standing).index(row["standing"]))
    kept = [row for row in rows if wanted.standing in (None, row["standing"])]
    return {
        "standings": Counter(row["standing"] for row in rows),
        "total": len(kept),
        "page_rows": DRAFT_ROWS,
        "rows": [_written(row) for row in kept[wanted.page * DRAFT_ROWS : (wanted.page + 1) * DRAFT_ROWS]],
    }


def _rows(draft: ExcerptDraft) -> Iterator[View]:
    """Its rules, and then the fragments for which it wrote none."""
    for name, rule in draft.rules.items():
        yield {
            "id": name,
            "draft": draft,
            "standing": "used" if LEFT_OUT not in rule else "in doubt" if DISPUTED in rule else "left out",
            "reason": " ".join(texts_in(rule.get(LEFT_OUT, []))),
            "disputed": list(dict.fromkeys(texts_in(rule.get(DISPUTED, [])))),
            "fragments": _fragments(draft, cited(rule)),
        }
    for number, kind, why in draft.set_aside():
        yield {
            "id": None,
            "draft": draft,
            "standing": "not written" if kind == UNWRITTEN else "no rule",
            "reason": why or kind,
            "disputed": [],
            "fragments": _fragments(draft, [number]),
        }


def _fragments(draft: ExcerptDraft, numbers: Iterable[int]) -> list[View]:
    found = ((n, draft.excerpt.fragments[n]) for n in sorted(draft.excerpt.fragments.keys() & numbers))
    return [
        {"number": n, "rule": each.provision.id, "label": each.provision.label}
        | {"text": each.text, "start": each.start, "end": each.end}
        for n, each in found
    ]


def _written(row: View) -> View:
    """With the rule and its variables as the author wrote them, in place of the whole draft."""
    draft, name, text = row.pop("draft"), row["id"], None
    if name is not None:
        rule = {key: value for key, value in draft.rules[name].items() if key not in (LEFT_OUT, DISPUTED, CHECKED)}
        used = draft.variables_of([name])
        parts = {name: rule}, {key: item for key, item in draft.variables.items() if key in used}
        text = [_yaml(part) if part else "" for part in parts]
    return row | {"model": draft.model, "yaml": text}


def _yaml(items: View) -> str:
    """A draft's scalars are all text, so a number or `yes` needs no quotes."""
    dumper = type("Dumper", (yaml.SafeDumper,), {"yaml_implicit_resolvers": {}})
    return yaml.dump(items, Dumper=dumper, sort_keys=False, allow_unicode=True, width=1000, default_flow_style=None)
