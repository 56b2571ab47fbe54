"""Every address that the workbench answers. None of them takes a path: only names of what is open."""

from __future__ import annotations

import secrets
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from gymc.errors import GymcError
from gymc.store.reviews import Review
from gymc.types.frozen import Frozen
from gymc.workbench.catalog import Catalog
from gymc.workbench.guard import Guard
from gymc.workbench.safe_reads import NotFoundError
from gymc.workbench.views import (
    asking,
    decisions,
    drafts,
    evaluations,
    home,
    pairs,
    rules,
    runs,
    samples,
    tasks,
    traces,
    trying,
)

STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`, which on some systems calls a script plain text.
_MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

Asked = TypeVar("Asked", bound=BaseModel)


class _Lookup(Frozen):
    id: str = ""
    text: str = ""
    task: str | None = None
    number: samples.Count = 0
    checkpoint: str | None = None
    split: str = "holdout"


def application(catalog: Catalog, answerers: asking.Answerers) -> ASGIApp:
    token, gym, run = secrets.token_urlsafe(32), catalog.gym, catalog.run
    box = asking.AskBox(catalog, answerers)

    def page(name: str, asked: _Lookup) -> Response:
        if (document := gym(name).document_of(gym(name).rule(asked.id))) is None:
            raise NotFoundError("The rule's document was not found.")
        return Response(document.image(asked.number), media_type="image/png")

    files = {f"/{path.relative_to(STATIC).as_posix()}": path for path in STATIC.rglob("*") if path.suffix in _MEDIA}
    routes = [
        *(_file(address, path) for address, path in (files | {"/": STATIC / "index.html"}).items()),
        _route("/api/contents", _Lookup, lambda *_: home.contents(catalog) | {"token": token}),
        _route("/api/gyms/{name}", _Lookup, lambda name, _: rules.overview(gym(name))),
        _route("/api/gyms/{name}/rules", _Lookup, lambda name, asked: rules.search(gym(name), asked.text)),
        _route("/api/gyms/{name}/rule", _Lookup, lambda name, at: rules.rule_view(gym(name), at.id, at.task)),
        _route("/api/gyms/{name}/page", _Lookup, page),
        _route("/api/gyms/{name}/tasks", tasks.TaskFilter, lambda name, asked: tasks.task_list(gym(name), asked)),
        _route("/api/gyms/{name}/drafts", drafts.DraftFilter, lambda name, asked: drafts.draft_list(gym(name), asked)),
        _route("/api/gyms/{name}/trace", _Lookup, lambda name, at: traces.trace_view(gym(name), at.task or "")),
        _route("/api/gyms/{name}/ways", _Lookup, lambda name, _: box.ways(name)),
        _route("/api/gyms/{name}/ask", asking.Asking, box.answer, "POST"),
        _route("/api/gyms/{name}/play", trying.TrialGame, lambda name, asked: trying.played(gym(name), asked), "POST"),
        _route("/api/gyms/{name}/review", decisions.Reviewing, partial(decisions.decide, catalog), "POST"),
        _route("/api/gyms/{name}/note", decisions.Noting, partial(decisions.annotate, catalog), "POST"),
        _route("/api/gyms/{name}/withdraw", Review, partial(decisions.withdraw, catalog), "POST"),
        _route("/api/runs/{name}", _Lookup, lambda name, _: runs.overview(run(name))),
        _route("/api/runs/{name}/warnings", _Lookup, lambda name, _: run(name).warnings()),
        _route("/api/runs/{name}/gate", _Lookup, lambda name, at: runs.gate_view(run(name), at.checkpoint, at.split)),
        _route("/api/runs/{name}/samples", samples.SampleFilter, lambda name, f: samples.sample_list(run(name), f)),
        _route("/api/runs/{name}/sample", _Lookup, lambda name, asked: samples.sample_view(run(name), asked.number)),
        _route(
            "/api/evaluations/{name}",
            evaluations.EvaluationFilter,
            lambda name, asked: evaluations.evaluation_view(catalog.evaluation(name), asked),
        ),
        _route("/api/pairs", pairs.Pairing, lambda _, asked: pairs.paired(catalog, asked)),
    ]
    return Guard(Router(routes, redirect_slashes=False), token)


def _file(address: str, path: Path) -> Route:
    return Route(address, lambda _: Response(path.read_bytes(), media_type=_MEDIA[path.suffix]))


def _route(address: str, kind: type[Asked], answer: Callable[[str, Asked], Any], method: str = "GET") -> Route:
    """`answer` is given the name in the address and the query, or the body of a POST, as a `kind`."""

    def respond(request: Request, body: bytes) -> Response:
        try:
            asked = kind.model_validate_json(body) if method == "POST" else kind(**request.query_params)
        except ValidationError as error:
            problem = error.errors()[0]
            return _problem(f"{'.'.join(map(str, problem['loc'])) or 'The request'}: {problem['msg']}.", 400)
        try:
            result = answer(request.path_params.get("name", ""), asked)
        except (GymcError, OSError, sqlite3.Error) as error:
            return _problem(str(error), 404 if isinstance(error, NotFoundError) else 409)
        return result if isinstance(result, Response) else _json(result)

    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(respond, request, await request.body() if method == "POST" else b"")

    return Route(address, endpoint, methods=[method])


def _json(value: Any, status: int = 200) -> Response:
    return Response(to_json(value, inf_nan_mode="null"), status, {"cache-control": "no-store"}, "application/json")


def _problem(message: str, status: int) -> Response:
    return _json({"problem": message.encode(errors="replace").decode()}, status)
