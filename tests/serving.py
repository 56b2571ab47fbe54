"""A real OpenAI-compatible server on loopback, and a proxy that spoils or replaces its replies.

Endpoint(server_url())                                     the tiny model, through `transformers serve`
with proxy(server_url(), spoil=0.3) as p: Endpoint(p.url)  the same, with 30% of the replies spoilt
with proxy(replace=lambda request: "violates") as p: …     scripted replies, with no server behind them
"""

import atexit
import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.error
import urllib.request
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@cache
def server_url():
    """Starts at the first call, and stops when the test process ends."""
    from tests import tiny

    folder = Path(tempfile.mkdtemp(prefix="gymc-serving-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    model, port, log = tiny.save(folder / "tiny-llama"), free_port(), folder / "server.log"
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", str(model), "--device", "cpu"]
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", str(port), "--log-level", "warning"],
            env=os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1", "OMP_NUM_THREADS": "1"},
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    atexit.register(_stop, server)
    deadline = time.monotonic() + 600
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), _direct.open(f"http://127.0.0.1:{port}/health", timeout=5):
            return f"http://127.0.0.1:{port}/v1"
        time.sleep(0.2)
    raise RuntimeError(f"transformers serve did not start:\n{log.read_text()}")


def _stop(server):
    with suppress(ProcessLookupError):
        os.killpg(server.pid, signal.SIGKILL)  # The model has a process of its own.
    server.wait()


@dataclass
class Raw:
    """An HTTP reply. Status 0 drops the connection."""

    status: int = 200
    body: object = ""
    headers: dict = field(default_factory=dict)
    drip: object = None
    """An iterable of bytes to write in place of the whole response."""


def completion(content, *, finish="stop", tokens=3, **message):
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": content, **message}}
    return {"object": "chat.completion", "choices": [choice], "usage": {"completion_tokens": tokens}}


def tool_call(name, arguments, call_id="call-1"):
    """A completion that calls one tool. `arguments` is a dict, or text as a model might have written it."""
    function = {"name": name, "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments)}
    return completion(None, finish="tool_calls", tool_calls=[{"id": call_id, "type": "function", "function": function}])


def _with_message(body, **changes):
    first = body["choices"][0]
    return Raw(body=body | {"choices": [first | {"message": first["message"] | changes}]})


FAULTS = {
    "502": lambda body: Raw(502, "<html>Bad Gateway</html>"),
    "429": lambda body: Raw(429, {"error": {"message": "Slow down"}}, {"Retry-After": "0.02"}),
    "dropped connection": lambda body: Raw(0),
    "half a body": lambda body: Raw(body=json.dumps(body)[:40]),
    "null choices": lambda body: Raw(body=body | {"choices": None}),
    "empty content": lambda body: _with_message(body, content="", tool_calls=None),
    "null content": lambda body: _with_message(body, content=None, tool_calls=None),
    "separate reasoning": lambda body: _with_message(body, reasoning_content="It complies, or else it violates."),
    "nameless tool call": lambda body: _with_message(body, tool_calls=[{"id": "x", "function": None}]),
}


@dataclass
class Proxy:
    url: str = ""
    requests: list = field(default_factory=list)
    """The body of every chat request."""
    headers: list = field(default_factory=list)
    """Of every request, with names in lower case."""
    spoilt: Counter = field(default_factory=Counter)


@contextmanager
def proxy(upstream=None, *, spoil=0.0, replace=None, models=("scripted",), seed=0):
    """`replace(request)` gives the reply's text, a whole body, a `Raw`, or None to let `upstream` answer.

    `spoil` is the share of replies that then get one of the `FAULTS`. Which ones depends on the request and how often
    it was made, not on the order in which threads arrive.
    """
    seen, counts, lock = Proxy(), Counter(), threading.Lock()

    def forward(path, data=None):
        request = urllib.request.Request(upstream + path, data, {"Content-Type": "application/json"})
        try:
            with _direct.open(request, timeout=600) as response:
                return Raw(body=json.load(response))
        except urllib.error.HTTPError as error:
            return Raw(error.code, error.read().decode())

    def answer(data):
        request = json.loads(data)
        with lock:
            seen.requests.append(request)
            key = json.dumps([request["messages"], request.get("seed")])
            counts[key] += 1
            rng = random.Random(f"{seed} {key} {counts[key]}")
        reply = replace(request) if replace else None
        if reply is None:
            reply = forward("/chat/completions", data)
        elif not isinstance(reply, Raw):
            reply = Raw(body=completion(reply) if isinstance(reply, str) else reply)
        if reply.status == 200 and rng.random() < spoil:
            fault = rng.choice(list(FAULTS))
            with lock:
                seen.spoilt[fault] += 1
            return FAULTS[fault](reply.body)
        return reply

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send(forward("/models") if upstream else Raw(body={"data": [{"id": name} for name in models]}))

        def do_POST(self):
            self.send(answer(self.rfile.read(int(self.headers["Content-Length"]))))

        def send(self, reply):
            seen.headers.append({name.lower(): value for name, value in self.headers.items()})
            with suppress(ConnectionError):
                for part in reply.drip or ():
                    self.wfile.write(part)
            if not reply.status:
                return
            data = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
            with suppress(ConnectionError):  # The client may have timed out.
                self.send_response(reply.status)
                for name, value in {"Content-Type": "application/json", "Content-Length": len(data)}.items():
                    self.send_header(name, value)
                for name, value in reply.headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(data)

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), Handler) as server:
        seen.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield seen
        finally:
            server.shutdown()
