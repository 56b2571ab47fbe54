"""Every reply as it arrives, so that a stopped evaluation need not ask for it again."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Sequence
from pathlib import Path

from gymc.types.episode import Reply


class ReplyLog:
    """Replies by the name of their episode, in order. A last line that a crash tore is dropped."""

    def __init__(self, path: Path) -> None:
        self._path, self._writing = path, threading.Lock()
        self._known: dict[str, list[Reply]] = {}
        path.touch()
        whole = 0
        with path.open("rb") as lines:
            for line in lines:
                try:
                    name, fields = json.loads(line)
                    reply = Reply.model_validate(fields)
                except (ValueError, TypeError):
                    break
                if not line.endswith(b"\n"):
                    break
                self._known.setdefault(str(name), []).append(reply)
                whole += len(line)
        os.truncate(path, whole)

    @property
    def count(self) -> int:
        return sum(map(len, self._known.values()))

    def known(self, name: str) -> Sequence[Reply]:
        return tuple(self._known.get(name, ()))

    def add(self, name: str, reply: Reply) -> None:
        line = json.dumps([name, reply.model_dump(mode="json", exclude_defaults=True)]) + "\n"
        with self._writing, self._path.open("a", encoding="utf-8") as file:
            file.write(line)
            self._known.setdefault(name, []).append(reply)
