"""Render a template that may be a stranger's.

Jinja's sandbox keeps it from reaching anything but its values, which are plain JSON. It does not keep it from looping
or from filling the memory, so it runs in a process of its own, with limits.
"""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import TemplateSyntaxError

from gymc.cards.escaping import templates
from gymc.errors import InputError

MOST_SECONDS = 60
MOST_MEMORY = 2**30
MOST_CHARACTERS = 2_000_000


def render_apart(source: str, values: Mapping[str, Any], name: str | Path) -> str:
    """`name` is the template's file, for errors."""
    # -P keeps the current folder, which may be the stranger's, off the import path.
    command = [sys.executable, "-P", "-c", "from gymc.cards.sandbox import serve; serve()"]
    paths = [str(Path(__file__).parents[2]), *filter(os.path.isabs, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
    try:
        done = subprocess.run(
            command,
            input=json.dumps([source, values]).encode(),
            capture_output=True,
            timeout=MOST_SECONDS,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
            check=True,
        )
        reply = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        reply = {"error": f"takes more than {MOST_SECONDS} seconds"}
    except subprocess.CalledProcessError:
        reply = {"error": "ended the process that rendered it"}
    if "error" in reply:
        raise InputError(f"{name}: {reply['error']}. Correct the template.")
    return str(reply["text"])


def serve() -> None:
    source, values = json.load(sys.stdin)
    with contextlib.suppress(ImportError, ValueError, OSError):  # Only Linux has this limit and honours it.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    try:
        text = templates().from_string(source).render(values)
        text.encode()
        reply = {"text": text} if len(text) <= MOST_CHARACTERS else {"error": "gives a card that is too long"}
    except TemplateSyntaxError as error:
        reply = {"error": f"line {error.lineno}: {str(error.message).rstrip('.')}"}
    except Exception as error:  # A template can divide by zero, index past an end, and so on.
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
        place = f"line {lines[-1]}: " if lines else ""
        reply = {"error": place + (str(error).rstrip(".")[:200] or type(error).__name__)}
    json.dump(reply, sys.stdout)
