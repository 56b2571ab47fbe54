import json
import os
import signal
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from gymc.cli import app
from gymc.endpoints.client import Endpoint
from gymc.endpoints.structured import batch_files
from gymc.endpoints.structured.batch_files import BatchFolder
from gymc.endpoints.structured.json_client import JsonClient
from gymc.endpoints.structured.json_requests import JsonRequest, answer_of, is_strict, json_in
from gymc.endpoints.structured.spending import CapReached, Usage
from gymc.errors import GymcError, InputError, RepliesAwaited
from gymc.types.task import Message
from tests.serving import Raw, completion, proxy, server_url

SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"], "additionalProperties": False}


def numbers(count, limit=100):
    return [JsonRequest("read back", [Message(role="user", content=str(n))], SCHEMA, limit) for n in range(count)]


def number_in(body):
    return int(body["messages"][-1]["content"])


def echo(body, finish="stop"):
    usage = {"prompt_tokens": 50, "completion_tokens": 7}
    return completion(json.dumps({"n": number_in(body)}), finish=finish) | {"usage": usage, "model": "/home/me/writer"}


def values(replies):
    return [reply.value and reply.value["n"] for reply in replies]


@pytest.fixture
def online(tmp_path):
    def client(server, concurrency=1, model="m", **caps):
        endpoint = Endpoint(server.url, model, retries=0, concurrency=concurrency)
        return JsonClient(endpoint, tmp_path / "journal.jsonl", **caps)

    return client


class Batch:
    """Each `ask` is a new run of the command."""

    def __init__(self, home):
        self.path, self.journal = home / "batch", home / "batch-journal.jsonl"

    def client(self, model="m", **caps):
        return JsonClient(BatchFolder(self.path, model), self.journal, **caps)

    def waits(self, requests, **options):
        with pytest.raises(RepliesAwaited) as raised:
            self.client(**options).ask(requests)
        return str(raised.value)

    def requests(self, number):
        return [json.loads(line) for line in (self.path / f"requests-{number}.jsonl").read_text().splitlines()]

    def run(self, number, outcome=lambda body: ok(echo(body)), suffix=""):
        rows = [(row["custom_id"], outcome(row["body"])) for row in reversed(self.requests(number))]
        lines = [json.dumps({"id": "x", "custom_id": name, **fields}) + "\n" for name, fields in rows if fields]
        (path := self.path / f"replies-{number}{suffix}.jsonl").write_text("".join(lines))
        return path

    def files(self):
        return sorted(path.stem for path in self.path.iterdir())


def ok(body):
    return {"response": {"status_code": 200, "request_id": "r", "body": body}, "error": None}


@pytest.fixture
def batch(tmp_path):
    return Batch(tmp_path)


def test_replies_come_in_order_name_their_model_and_are_paid_for_once(online, tmp_path):
    with proxy(replace=echo) as server:
        client = online(server, concurrency=4)
        replies = client.ask(numbers(6) + numbers(2))
        later = online(server)
        assert values(later.ask(numbers(7, limit=50))) == list(range(7))
    assert (values(replies), {reply.model for reply in replies}) == ([0, 1, 2, 3, 4, 5, 0, 1], {"writer"})
    assert len(server.requests) == 7
    assert (client.usage(), later.usage(), later.usage(new=True)) == (
        Usage(6, 300, 42),
        Usage(7, 350, 49),
        Usage(1, 50, 7),
    )
    assert "/home" not in (tmp_path / "journal.jsonl").read_text()


def test_a_real_server_is_asked_again_with_more_room_a_bounded_number_of_times(online):
    with proxy(server_url()) as server:
        client = online(server, model=None)
        (reply,) = client.ask(numbers(1, limit=2))
        assert online(server, model=None).ask(numbers(1, limit=2)) == [reply]
    assert (reply.value, reply.text, reply.error) == (None, "", "The reply was cut off at 8 tokens.")
    assert (client.usage().completion_tokens, client.usage().estimated, len(server.requests)) == (2 + 4 + 8, False, 3)
    assert reply.model.startswith("tiny-llama")


def test_a_cut_off_reply_is_not_kept_even_if_it_parses(online, tmp_path):
    def needs_room(body):
        return echo(body) if body["max_completion_tokens"] >= 200 else completion('{"n": 777}', finish="length")

    with proxy(replace=needs_room) as server:
        assert values(online(server).ask(numbers(2))) == [0, 1]
    assert "777}" not in (tmp_path / "journal.jsonl").read_text()


def test_a_kill_loses_no_reply_that_arrived(online, tmp_path):
    def kills_at_the_fourth(body):
        if len(server.requests) == 4:
            process.kill()
            process.wait()
        return echo(body)

    program = """
import pathlib, sys
from gymc.endpoints.structured.json_client import Endpoint, JsonClient
from tests.endpoints.test_structured import numbers
JsonClient(Endpoint(sys.argv[1], "m", concurrency=1), pathlib.Path(sys.argv[2])).ask(numbers(6))
"""
    with proxy(replace=kills_at_the_fourth) as server:
        command = [sys.executable, "-c", program, server.url, tmp_path / "journal.jsonl"]
        process = subprocess.Popen(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)})
        assert process.wait() == -signal.SIGKILL
        with (tmp_path / "journal.jsonl").open("a") as torn:
            torn.write('{"format_version": 3, "req')
        for _ in range(2):
            assert values(online(server).ask(numbers(6))) == list(range(6))
    assert [number_in(body) for body in server.requests] == [0, 1, 2, 3, 3, 4, 5]


def test_a_reply_on_its_way_is_kept_when_the_credit_runs_out(online):
    together, refused = threading.Barrier(2, timeout=30), threading.Event()

    def one_is_refused(body):
        together.wait()
        if number_in(body) == 0:
            threading.Timer(0.2, refused.set).start()
            return Raw(402)
        refused.wait(30)
        return echo(body)

    with proxy(replace=one_is_refused) as server:
        client = online(server, concurrency=2)
        with pytest.raises(InputError, match="out of credit"):
            client.ask(numbers(5))
        assert [client.stored(request) is not None for request in numbers(5)] == [False, True, False, False, False]


def test_failures_are_errors_and_only_those_that_were_not_paid_for_are_sent_again(online):
    bad = {1: Raw(400, {"message": "Too long."}), 2: completion("", finish="content_filter"), 3: "No.", 4: Raw(502)}
    with proxy(replace=lambda body: bad.get(number_in(body)) or echo(body)) as server:
        errors = [reply.error for reply in online(server).ask(numbers(5))]
        online(server).ask(numbers(5))
        online(server, model="another").ask(numbers(5))
    assert errors == [
        None,
        "The endpoint gave HTTP 400: Too long.",
        "The reply was blocked by a content filter.",
        "The reply is not valid JSON (no JSON).",
        "The endpoint gave HTTP 502.",
    ]
    assert [number_in(body) for body in server.requests[5:]] == [1, 4, 1, 2, 4]


def test_a_server_that_is_down_stops_the_work(online):
    with proxy(replace=lambda _: Raw(503)) as server, pytest.raises(GymcError, match="3 of 3 requests failed"):
        online(server).ask(numbers(3))


def test_an_older_server_gets_the_schema_in_the_prompt_and_the_older_limit(online):
    def older(body):
        if "response_format" in body:
            return Raw(400, {"message": "This response_format type is unavailable now"})
        if "max_completion_tokens" in body:
            return Raw(400, {"message": "Unrecognized request argument supplied: max_completion_tokens"})
        return echo(body)

    with proxy(replace=older) as server:
        assert values(online(server).ask(numbers(3))) == [0, 1, 2]
    assert (len(server.requests), server.requests[-1]["max_tokens"]) == (3 + 2, 100)
    assert '"required":["n"]' in server.requests[-1]["messages"][0]["content"]


def test_a_server_that_ignores_the_newer_limit_gets_the_older(online):
    with proxy(replace=echo) as server:
        online(server).ask(numbers(2, limit=5))
    assert [body.get("max_tokens") for body in server.requests] == [None, 5]


def test_the_forecast_sends_nothing_and_is_what_is_then_sent(online):
    with proxy(replace=lambda body: {"choices": echo(body)["choices"]}) as server:
        online(server).ask(numbers(1))
        client = online(server)
        forecast = client.forecast(numbers(4) + numbers(2))
        assert len(server.requests) == 1
        client.ask(numbers(4))
    characters = sum(len(row["content"]) for body in server.requests[1:] for row in body["messages"])
    assert characters / 4 <= forecast.prompt_tokens <= characters / 3
    assert client.usage(new=True) == Usage(3, forecast.prompt_tokens, 3 * len('{"n": 1}') // 4, estimated=True)
    assert str(forecast).startswith("3 requests (1 more already answered): about")
    assert forecast.most_completion_tokens == 300


@pytest.mark.parametrize(
    ("cap", "sent"), [({"max_requests": 5}, 5), ({"max_requests": 0}, 0), ({"max_tokens": 500}, 6)]
)
def test_a_cap_holds_across_threads_and_a_later_run_goes_on(cap, sent, online):
    # A reply costs 57 tokens, and a request reserves about 210: a seventh would need 6 × 57 + 210.
    with proxy(replace=echo) as server:
        with pytest.raises(CapReached, match="raise it to go on"):
            online(server, concurrency=8, **cap).ask(numbers(12))
        assert len(server.requests) == sent
        assert values(online(server).ask(numbers(12))) == list(range(12))
    assert len(server.requests) == 12


def test_files_hold_the_bodies_that_an_endpoint_gets(online, batch):
    message = batch.waits(numbers(3) + numbers(1))
    with proxy(replace=echo) as server:
        online(server).ask(numbers(3))
    rows = batch.requests(1)
    assert [row["body"] for row in rows] == server.requests
    assert {(row["method"], row["url"], len(row["custom_id"])) for row in rows} == {
        ("POST", "/v1/chat/completions", 64)
    }
    assert rows[0]["body"]["response_format"]["json_schema"] == {"name": "read_back", "schema": SCHEMA, "strict": True}
    assert all(str(batch.path / name) in message for name in ("requests-1.jsonl", "replies-1.jsonl"))


def test_running_again_with_no_replies_writes_no_second_copy(batch):
    first = batch.waits(numbers(3))
    assert (batch.waits(numbers(3)), batch.files()) == (first, ["requests-1"])
    (batch.path / "replies-1.jsonl").touch()
    assert batch.waits(numbers(3)) == first
    assert "requests-1.jsonl, " in batch.waits(numbers(4))
    assert [number_in(row["body"]) for row in batch.requests(2)] == [3]


def test_only_what_a_batch_failed_to_answer_is_asked_again(batch):
    outcomes = {
        1: lambda _: None,
        2: lambda _: {"response": None, "error": {"code": "batch_expired", "message": "Expired."}},
        3: lambda _: {"response": {"status_code": 400, "body": None}, "error": {"error": {"message": "Bad."}}},
        4: lambda _: {"response": {"status_code": 500, "body": {"error": {"message": "Oops."}}}, "error": None},
        5: lambda body: ok(echo(body, finish="length")),
        6: lambda _: ok({"choices": None}),
    }
    batch.waits(numbers(9))
    replies = batch.run(1, lambda body: outcomes.get(number_in(body), lambda body: ok(echo(body)))(body))
    replies.write_bytes(replies.read_bytes()[:-30])  # The last line is the reply to request 0.
    notes = []
    batch.waits(numbers(9), progress=SimpleNamespace(note=notes.append))
    assert notes == ["Asking again for 6 missing, damaged or failed replies. The first error: Expired."]
    again = {number_in(row["body"]): row["body"]["max_completion_tokens"] for row in batch.requests(2)}
    assert again == {0: 100, 1: 100, 2: 100, 3: 100, 4: 100, 5: 200, 6: 100}
    batch.run(2)
    assert batch.client().forecast(numbers(9)).requests == 0
    client = batch.client()
    assert (values(client.ask(numbers(9))), client.usage()) == (list(range(9)), Usage(10, 500, 70))
    batch.journal.unlink()
    assert values(batch.client().ask(numbers(9))) == list(range(9))
    assert batch.files() == ["replies-1", "replies-2", "requests-1", "requests-2"]


def test_a_request_that_fails_in_three_batches_is_given_up(batch):
    failed = {"response": {"status_code": 400, "body": {"error": {"message": "Too long."}}}, "error": None}
    for number in (1, 2, 3):
        batch.waits(numbers(2))
        batch.run(number, lambda body: None if number_in(body) else ok(echo(body)))
        batch.run(number, lambda body: failed if number_in(body) else None, suffix="-errors")
    assert [reply.error for reply in batch.client().ask(numbers(2))] == [None, "It failed in 3 batches: Too long."]


def test_naming_a_model_writes_the_requests_again_and_either_file_may_be_run(batch):
    assert "name no model" in batch.waits(numbers(2), model=None)
    assert "requests-1" not in batch.waits(numbers(2))
    assert [batch.requests(number)[0]["body"].get("model") for number in (1, 2)] == [None, "m"]
    batch.run(1)
    assert values(batch.client().ask(numbers(2))) == [0, 1]


def test_the_wrong_file_in_place_of_the_replies_is_bad_input(batch):
    batch.waits(numbers(2))
    replies = batch.run(1)
    right = replies.read_text()
    for wrong in ((batch.path / "requests-1.jsonl").read_bytes(), right.encode("utf-16"), b"<html>\n</html>"):
        replies.write_bytes(wrong)
        with pytest.raises(InputError, match=r"replies-1\.jsonl: has no replies in OpenAI's Batch format"):
            batch.client().ask(numbers(2))
    replies.write_text(right.replace('"custom_id": "', '"custom_id": "other'))
    with pytest.raises(InputError, match=r"replies-1\.jsonl: has no reply to requests-1\.jsonl"):
        batch.client().ask(numbers(2))
    replies.write_text(right, encoding="utf-8-sig", newline="\r\n")
    assert values(batch.client().ask(numbers(2))) == [0, 1]


def test_a_cap_limits_what_is_out_in_files(batch):
    for _ in range(2):
        batch.waits(numbers(5), max_requests=3)
    assert (batch.files(), len(batch.requests(1))) == (["requests-1"], 3)
    batch.run(1)
    with pytest.raises(CapReached):
        batch.client(max_tokens=99).ask(numbers(5))


def test_a_batch_that_is_too_large_for_one_file_is_split(batch, monkeypatch):
    monkeypatch.setattr(batch_files, "MOST_LINES", 2)
    batch.waits(numbers(5))
    assert [len(batch.requests(number)) for number in (1, 2, 3)] == [2, 2, 1]


def test_the_command_line_exits_3_while_replies_are_awaited(batch, monkeypatch, capsys):
    monkeypatch.setattr(app, "app", lambda **_: batch.client().ask(numbers(1)))
    with pytest.raises(SystemExit) as stopped:
        app.main()
    assert (stopped.value.code, "give this command again" in capsys.readouterr().err) == (3, True)


@pytest.mark.parametrize(
    "form",
    [
        "JSON",
        "```json\nJSON\n```",
        '<think>Perhaps {"n": 0}.</think>\n\nJSON',
        "It is {n}.</think>```\nJSON\n```",
    ],
)
def test_json_is_read_whatever_its_strings_hold(form):
    value = {"n": 1, "quote": "a </think> and\n```json\n{} <think> é <|channel|>"}
    assert json_in(answer_of(form.replace("JSON", json.dumps(value))), SCHEMA) == value


@pytest.mark.parametrize(
    "text",
    [
        'For {n} I get {"n": 1}. Anything else?',
        'A draft:\n```json\n{"n": 0}\n```\nBetter:\n```JSON\n{"n": 1}\n```\nDone.',
        '<think>{"n": 0}</think>Here it is: {"n": 1}',
    ],
)
def test_json_is_read_from_among_words(text):
    assert json_in(answer_of(text), SCHEMA) == {"n": 1}


@pytest.mark.parametrize(
    "text",
    ["", '{"a": {"n": 1}, oops}', '{a: {"n": 1}}', '<think>{"n": 1}', '{"n": NaN}', '{"n": 1e999}', '{"n":' * 9999],
    ids=lambda text: text[:20],
)
def test_broken_json_gives_no_value(text):
    with pytest.raises(ValueError, match=r"."):
        json_in(answer_of(text), SCHEMA)


def test_a_schema_is_strict_only_if_every_object_is_closed():
    def around(inner):
        return SCHEMA | {"properties": {"n": {"type": "array", "items": {"anyOf": [inner, {"type": "null"}]}}}}

    assert is_strict(around(SCHEMA))
    assert not any(is_strict(around(inner)) for inner in ({}, {"type": "object"}, SCHEMA | {"required": []}))
