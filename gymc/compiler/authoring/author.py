"""The model that writes for a build, and the work that it has done so far."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from gymc.endpoints.structured.json_client import JsonClient
from gymc.endpoints.structured.json_requests import JsonReply, JsonRequest
from gymc.progress import SILENT, Progress


class Author:
    def __init__(self, client: JsonClient, progress: Progress = SILENT) -> None:
        self.client, self._progress = client, progress

    def ask(self, requests: Sequence[JsonRequest], then: str = "") -> list[JsonReply]:
        """One round of requests. What it will cost, and `then` what follows it, is said before any is sent."""
        if not requests:
            return []
        if (forecast := self.client.forecast(requests)).requests:
            self._progress.note(f"{requests[0].step}: {forecast}. {then}".rstrip())
        return self.client.ask(requests)


@dataclass
class Authoring:
    """Each step reads its own file, asks the author for what that lacks, and puts the file back."""

    files: dict[str, str] = field(default_factory=dict)
    """The text of each file of `authored/`, by its name there. The gym stores these as the build leaves them."""
    folder: str = "authored"
    """Where they were read, for errors."""
    author: Author | None = None
    """None if no model may be asked."""
