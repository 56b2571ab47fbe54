"""Run as `python vllm_supervisor.py FOLDER COMMAND...`: keep a server alive only while standard input is open.

The system closes that pipe however gymc ends, even by SIGKILL. The server's whole process group is then stopped, and
FOLDER is removed. This file imports nothing of gymc's.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress

GRACE_SECONDS = 10


def supervise(folder: str, command: list[str]) -> None:
    ended = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: ended.set())
    server = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)

    def watch() -> None:
        os.read(0, 1)
        ended.set()

    threading.Thread(target=watch, daemon=True).start()
    while server.poll() is None and not ended.wait(0.1):
        pass
    with suppress(ProcessLookupError, subprocess.TimeoutExpired):
        os.killpg(server.pid, signal.SIGTERM)
        server.wait(GRACE_SECONDS)
    with suppress(ProcessLookupError):  # Its workers may outlive it.
        os.killpg(server.pid, signal.SIGKILL)
    server.wait()
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    supervise(sys.argv[1], sys.argv[2:])
