"""Get the JSON replies to a list of requests: from the journal if they are there, and else from the model."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gymc.endpoints.client import Endpoint
from gymc.endpoints.pool import concurrently
from gymc.endpoints.structured.batch_files import BatchFiles, BatchFolder, reply_file
from gymc.endpoints.structured.json_requests import JsonReply, JsonRequest, answer_of, estimated_tokens, json_in
from gymc.endpoints.structured.reply_journal import JournalRow, Outcome, ReplyJournal
from gymc.endpoints.structured.spending import CapReached, Caps, Forecast, Usage
from gymc.endpoints.wire import EndpointFault, Filtered, model_of, read_reply, token_usage, without_folders
from gymc.errors import GymcError, RepliesAwaited
from gymc.progress import SILENT, Progress

DOUBLINGS = 2
"""How often a cut-off reply is asked for again, each time with twice the token limit."""
BATCH_TRIES = 3
"""How many batch files may come back without a request's reply before it is given up."""


class JsonClient:
    """`journal` keeps the replies. The caps are on what this client sends, or writes to batch files."""

    def __init__(
        self,
        source: Endpoint | BatchFolder,
        journal: Path,
        *,
        max_requests: int | None = None,
        max_tokens: int | None = None,
        progress: Progress = SILENT,
    ) -> None:
        self._source, self._journal, self._progress = source, ReplyJournal(journal), progress
        self._caps = Caps(max_requests, max_tokens)
        self._earlier: dict[str, int] = {}
        """For each request that was asked, how many rows the journal had for it when this client first saw it."""

    def ask(self, requests: Sequence[JsonRequest]) -> list[JsonReply]:
        """The replies in the order of the requests. A request that failed has a reply with an `error`.

        Raises RepliesAwaited while batch files are out, CapReached at a cap, and GymcError if an endpoint is down or
        refuses the key. Nothing is lost by any of them: the same call goes on from the journal.
        """
        distinct = self._distinct(requests)
        if isinstance(self._source, BatchFolder):
            errors = self._from_files(self._source.path, distinct)
        else:
            errors = self._from_endpoint(self._source, distinct)
        return [self.stored(request) or JsonReply(None, "", "", errors[request.key]) for request in requests]

    def stored(self, request: JsonRequest) -> JsonReply | None:
        """The reply that the journal has, or None if the request is still to be sent."""
        if self._limit(request) is not None:
            return None
        rows = self._rows(request)
        row = next((row for row in rows if row.outcome == "whole"), rows[-1])
        if row.outcome != "whole":
            why = f"cut off at {row.limit:,} tokens" if row.outcome == "cut off" else "blocked by a content filter"
            return JsonReply(None, "", row.model, f"The reply was {why}.")
        try:
            return JsonReply(json_in(row.text, request.schema), row.text, row.model)
        except ValueError as error:
            return JsonReply(None, row.text, row.model, f"The reply is not valid JSON ({error}).")

    def forecast(self, requests: Sequence[JsonRequest]) -> Forecast:
        """What `ask` would send first. It sends no chat request, and writes no request file."""
        distinct = self._distinct(requests)
        if isinstance(self._source, BatchFolder):
            self._collect(BatchFiles(self._source.path), distinct)
        due = self._due(distinct)
        prompts = sum(request.prompt_tokens for request, _ in due)
        return Forecast(len(due), len(distinct) - len(due), prompts, sum(limit for _, limit in due))

    def usage(self, *, new: bool = False) -> Usage:
        """What the replies to the requests seen so far cost, cut-off ones too. `new` leaves out earlier clients'."""
        rows = [row for key, count in self._earlier.items() for row in self._journal.rows(key)[count * new :]]
        return sum((Usage(1, row.prompt_tokens, row.completion_tokens, row.estimated) for row in rows), Usage())

    def _distinct(self, requests: Sequence[JsonRequest]) -> list[JsonRequest]:
        """Of requests that share a reply, the one with the highest limit."""
        distinct: dict[str, JsonRequest] = {}
        for request in requests:
            self._earlier.setdefault(request.key, len(self._journal.rows(request.key)))
            distinct[request.key] = max(distinct.get(request.key, request), request, key=lambda r: r.max_tokens)
        return list(distinct.values())

    def _rows(self, request: JsonRequest) -> list[JournalRow]:
        return [row for row in self._journal.rows(request.key) if row.outcome == "whole" or row.asked == self._asked]

    @property
    def _asked(self) -> str | None:
        return without_folders(model) if (model := self._source.model) else None

    def _limit(self, request: JsonRequest) -> int | None:
        """The token limit with which to send the request next, or None if it is not to be sent."""
        rows = self._rows(request)
        if any(row.outcome != "cut off" for row in rows):
            return None
        too_small = max((row.limit for row in rows), default=0)
        limits = (request.max_tokens * 2**doublings for doublings in range(DOUBLINGS + 1))
        return next((limit for limit in limits if limit > too_small), None)

    def _due(self, requests: Sequence[JsonRequest]) -> list[tuple[JsonRequest, int]]:
        return [(request, limit) for request in requests if (limit := self._limit(request)) is not None]

    def _record(self, request: JsonRequest, limit: int, body: Any) -> int:
        """Journals the reply and gives its cost in tokens. Raises EndpointFault if the body holds no reply."""
        try:
            reply = read_reply(body)
        except Filtered:
            reply = None
        except EndpointFault as fault:
            if (reply := fault.otherwise) is None:
                raise
        text = reply.text if reply else ""
        outcome: Outcome = "filtered" if reply is None else "cut off" if reply.truncated else "whole"
        prompt, completion = token_usage(body)
        row = JournalRow(
            request=request.key,
            step=request.step,
            limit=limit,
            asked=self._asked,
            model=model_of(body) or self._asked or "unknown",
            outcome=outcome,
            text=answer_of(text) if outcome == "whole" else "",
            prompt_tokens=prompt or request.prompt_tokens,
            completion_tokens=completion or (limit if outcome == "cut off" else estimated_tokens(text)),
            estimated=not prompt or not (completion or outcome == "filtered"),
        )
        self._journal.add(row)
        return row.prompt_tokens + row.completion_tokens

    def _from_endpoint(self, endpoint: Endpoint, requests: Sequence[JsonRequest]) -> dict[str, str]:
        """Returns the error of each request that got no reply."""
        if not (due := [request for request, _ in self._due(requests)]):
            return {}
        self._journal.require_writable()
        model, stopped, faults = endpoint.model, threading.Event(), dict[str, EndpointFault]()

        def send(request: JsonRequest) -> GymcError | None:
            while (limit := self._limit(request)) is not None and not stopped.is_set():
                try:
                    self._send(endpoint, request, limit)
                except EndpointFault as fault:
                    faults[request.key] = fault
                    return None
                except GymcError as error:  # Not raised here, so that replies on their way are still journalled.
                    stopped.set()
                    return error
            return None

        stop = None
        try:
            for done, (index, error) in enumerate(concurrently(send, due, endpoint.concurrency), 1):
                stop = stop or error
                self._progress.update(due[index].step, done, len(due))
        finally:
            stopped.set()
        if stop:
            raise stop
        errors = {key: f"The endpoint gave {fault}.".replace(model, endpoint.name) for key, fault in faults.items()}
        if len(outages := [key for key, fault in faults.items() if fault.is_outage]) > len(due) / 2:
            raise GymcError(
                f"{endpoint.url}: {len(outages)} of {len(due)} requests failed. {errors[outages[0]]} "
                "The replies so far are kept: run the same command to go on."
            )
        return errors

    def _send(self, endpoint: Endpoint, request: JsonRequest, limit: int) -> None:
        reserved, used = self._caps.reserve(request.prompt_tokens, limit), 0
        try:
            used = self._record(request, limit, endpoint.complete(request.body(endpoint.model, limit)))
        except EndpointFault as fault:
            used = sum(token_usage(fault.body))
            raise
        finally:
            self._caps.settle(reserved, used)

    def _collect(self, files: BatchFiles, requests: Sequence[JsonRequest]) -> None:
        """Journals the replies that the files hold."""
        for request, limit in self._due(requests):
            for body in files.replies_to(request.body(None, limit)):
                try:
                    self._record(request, limit, body)
                except EndpointFault:
                    continue
                self._collect(files, [request])  # If that was cut off, a later file may hold the longer reply.
                break

    def _from_files(self, folder: Path, requests: Sequence[JsonRequest]) -> dict[str, str]:
        """Returns the error of each request that was given up."""
        files = BatchFiles(folder)
        self._collect(files, requests)
        errors, waiting, unsent = {}, dict[Path, None](), []
        for request, limit in self._due(requests):
            body = request.body(self._source.model, limit)
            if path := files.waiting_in(body):
                waiting[path] = None
            elif files.times_run(body) >= BATCH_TRIES:
                errors[request.key] = f"It failed in {BATCH_TRIES} batches{files.error_of(body)}."
            else:
                unsent.append((request, limit, body))
        # With a cap, one file is out at a time, or each run would write another capful.
        bodies = [] if waiting and self._caps.is_set else self._within_caps(unsent)
        paths = sorted([*waiting, *files.write(bodies)])
        if not paths:
            return errors
        if again := [files.error_of(body) for body in bodies if files.times_run(body)]:
            said = next((f" The first error{why}." for why in again if why), "")
            self._progress.note(f"Asking again for {len(again):,} missing, damaged or failed replies.{said}")
        raise RepliesAwaited(
            f"Run {', '.join(map(str, paths))} through a batch service or `vllm run-batch`, save the output as"
            f" {', '.join(str(reply_file(path)) for path in paths)}, and give this command again."
            + ("" if self._source.model else " The requests name no model, which OpenAI needs.")
        )

    def _within_caps(self, unsent: Sequence[tuple[JsonRequest, int, dict[str, Any]]]) -> list[dict[str, Any]]:
        """The first bodies that the caps allow, each at the most that it can cost. Raises CapReached if none fits."""
        bodies: list[dict[str, Any]] = []
        for request, limit, body in unsent:
            try:
                reserved = self._caps.reserve(request.prompt_tokens, limit)
            except CapReached:
                if not bodies:
                    raise
                self._progress.note(f"The cap leaves {len(unsent) - len(bodies):,} requests for a later batch.")
                break
            self._caps.settle(reserved, reserved)
            bodies.append(body)
        return bodies
