"""Serve the workbench on loopback, from a thread of its own."""

from __future__ import annotations

import errno
import socket
import threading
from typing import Self

from gymc.errors import InputError
from gymc.workbench.catalog import Catalog
from gymc.workbench.views.asking import Answerers

HOST = "127.0.0.1"
PORTS = range(8321, 8341)
"""Tried in turn, so that a link which worked yesterday is likely to work today."""


class Workbench:
    """Answers at `url` until it is closed."""

    def __init__(self, shelf: Catalog, port: int | None = None, answerers: Answerers | None = None) -> None:
        # Here, so that the other commands start without them.
        import uvicorn

        from gymc.workbench.routes import application

        listener = _listen(port)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each reply's body waits some 40 ms.
        self.url = f"http://{HOST}:{listener.getsockname()[1]}/"
        config = uvicorn.Config(
            application(shelf, answerers or {}),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Until another thread closes it, or Ctrl-C."""
        while self._thread.is_alive():
            self._thread.join(0.5)  # On Windows, a join with no timeout does not hear Ctrl-C.

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _listen(port: int | None) -> socket.socket:
    if port is not None and not 0 <= port < 1 << 16:
        raise InputError(f"--port {port}: not a port. Give one from 1 to 65535, or 0 for any that is free.")
    *preferred, last = [*PORTS, 0] if port is None else [port]
    for number in preferred:
        try:
            return socket.create_server((HOST, number))
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                break
    try:
        return socket.create_server((HOST, last))
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(f"--port {last}: {reason}. Give another, or leave it out.") from None
