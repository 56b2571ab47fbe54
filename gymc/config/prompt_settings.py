"""The words round a rulebook's tasks."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from gymc.config.section import Section

PLACEHOLDER = re.compile(r"\{(\w+)\}")
PLACEHOLDERS = ("instruction", "passages", "options", "rule", "book", "scenario")
FAMILIES = ("verdict", "question", "compute", "procedure", "locate", "cloze", "order", "altered", "definition")
_NEEDS = {
    **dict.fromkeys(("verdict", "question", "compute", "procedure", "altered"), "passages"),
    **dict.fromkeys(("locate", "definition"), "options"),
}


def known_families(table: dict[str, Any]) -> dict[str, Any]:
    for family in table:
        if family not in FAMILIES:
            raise ValueError(f"no family is called {family}. Choose from {', '.join(FAMILIES)}")
    return table


def _table(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    family, equals, template = value.partition("=")
    if not equals:
        raise ValueError("write FAMILY=TEXT, or a table [build.templates] in the --config file")
    return {family.strip(): template.replace("\\n", "\n")}


def _complete(templates: dict[str, str]) -> dict[str, str]:
    for family, template in known_families(templates).items():
        used = PLACEHOLDER.findall(template)
        for name in used:
            if name not in PLACEHOLDERS:
                raise ValueError(f"{{{name}}} is not a placeholder. Choose from {', '.join(PLACEHOLDERS)}")
        for name in ("scenario", _NEEDS.get(family, "scenario")):
            if name not in used:
                raise ValueError(f"a {family} task cannot be answered without {{{name}}}. Add it to the template")
    return dict(sorted(templates.items()))


class PromptSettings(Section):
    book: Literal["open", "closed"] = Field(
        "open", description="Whether a prompt shows the rule's words, or only names the rule."
    )
    distractors: int = Field(2, ge=0, le=20, description="Passages of other rules that an open-book prompt shows.")
    instruction: str | None = Field(None, description="Words of your own that open every prompt.")
    templates: Annotated[dict[str, str], BeforeValidator(_table), AfterValidator(_complete)] = Field(
        default_factory=dict, description="A family's prompt as FAMILY=TEXT, with placeholders such as {scenario}."
    )
