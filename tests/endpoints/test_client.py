import json
import socket
import threading
import time
from email.utils import formatdate

import pytest

from gymc.endpoints.address import key_for, parse_address
from gymc.endpoints.client import Endpoint
from gymc.endpoints.wire import message_rows
from gymc.errors import InputError
from gymc.types.episode import Turn
from gymc.types.task import Message
from gymc.types.tool import ToolCall, ToolSpec
from tests.serving import FAULTS, Raw, completion, proxy, server_url, tool_call

KEY = "sk-test/0123456789"
HELLO = [Message(role="user", content="Hello")]
ADD = ToolSpec(name="add", description="Adds.", parameters={"type": "object", "properties": {}})


def ask(url, tools=(), **options):
    return Endpoint(url, **{"backoff": 0.001} | options).chat(HELLO, max_tokens=4, temperature=0, tools=tools)


def in_turn(*replies):
    """The last one repeats."""
    left = list(replies)
    return proxy(replace=lambda _: left.pop(0) if len(left) > 1 else left[0])


def test_a_real_server_names_its_model_and_answers():
    endpoint = Endpoint(server_url().removesuffix("/v1"))
    replies = dict(endpoint.chat_all([HELLO, HELLO], max_tokens=4, temperature=0))
    assert endpoint.name == "tiny-llama"
    assert replies[0] == replies[1]
    assert (replies[0].error, replies[0].tokens, replies[0].truncated) == (None, 4, True)


def test_a_model_that_a_real_server_lacks_is_bad_input():
    with pytest.raises(InputError, match="the model's name, other"):
        ask(server_url(), model="other")


def test_a_real_server_accepts_a_history_with_a_malformed_call():
    call = Turn(role="assistant", content="", tool_calls=(ToolCall(name="add", arguments="{oops"),))
    history = [*HELLO, call, Turn(role="tool", content="Not JSON.")]
    assert Endpoint(server_url()).chat(history, max_tokens=2, temperature=0, tools=[ADD]).error is None


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_survived(fault):
    with in_turn(FAULTS[fault](completion("violates")), "violates") as server:
        reply = ask(server.url)
    assert (reply.text, reply.error, reply.tool_calls) == ("violates", None, ())


@pytest.mark.parametrize("fault", sorted(set(FAULTS) - {"separate reasoning"}))
def test_a_fault_that_lasts_is_an_error(fault):
    with in_turn(FAULTS[fault](completion("violates"))) as server:
        assert ask(server.url, retries=2).error.startswith("The endpoint gave")
    assert len(server.requests) == 3


def test_a_model_that_always_stops_at_once_has_answered():
    with in_turn(completion("", tokens=1)) as server:
        assert ask(server.url, retries=1).error is None


def test_reasoning_is_never_taken_for_the_answer():
    with in_turn(completion(None, reasoning_content="violates", finish="length")) as server:
        reply = ask(server.url)
    assert (reply.text, reply.truncated, reply.error, len(server.requests)) == ("", True, None, 1)
    with in_turn(completion(None, reasoning="violates")) as server:
        assert "reasoning with no answer" in ask(server.url).error


@pytest.mark.parametrize("header", [lambda: "30", lambda: formatdate(time.time() + 30, usegmt=True)])
def test_retry_after_is_obeyed(header, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    replies = iter([lambda: Raw(429, headers={"Retry-After": header()}), lambda: "fine"])
    with proxy(replace=lambda _: next(replies)()) as server:
        assert ask(server.url).text == "fine"
    assert 20 < sum(waits) <= 30


def test_waits_double_from_the_backoff_and_each_fault_is_counted(monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    with in_turn(Raw(502), Raw(0), Raw(502), "fine") as server:
        endpoint = Endpoint(server.url, backoff=10)
        assert endpoint.chat(HELLO, max_tokens=4, temperature=0).text == "fine"
    assert all(0.75 * most <= wait <= most for wait, most in zip(waits, (10, 20, 40), strict=True))
    assert endpoint.faults == {"HTTP 502": 2, "a broken connection": 1}


def test_a_slow_reply_times_out():
    release = threading.Event()
    with proxy(replace=lambda _: release.wait() and "late") as server:
        assert ask(server.url, model="m", timeout=0.5, retries=0).error == "The endpoint gave no reply in 0.5 s."
        release.set()


def test_a_refused_request_is_not_repeated():
    with in_turn(Raw(400, {"error": {"message": "Too long."}})) as server:
        assert ask(server.url).error == "The endpoint gave HTTP 400: Too long."
    assert len(server.requests) == 1


def test_a_server_that_is_down_is_not_waited_for_again_and_again():
    with in_turn(Raw(502)) as server:
        endpoint = Endpoint(server.url, retries=3, backoff=0.001, concurrency=1)
        assert all(reply.error for _, reply in endpoint.chat_all([HELLO] * 20, max_tokens=1, temperature=0))
    assert len(server.requests) == 8 * 4 + 12


def test_requests_run_side_by_side():
    together = threading.Barrier(4, timeout=30)
    with proxy(replace=lambda _: f"place {together.wait()}") as server:
        replies = dict(Endpoint(server.url, concurrency=4).chat_all([HELLO] * 4, max_tokens=1, temperature=0))
    assert sorted(reply.text for reply in replies.values()) == [f"place {n}" for n in range(4)]


def test_tool_calls_come_apart_from_the_text_even_with_bad_arguments():
    with in_turn(tool_call("add", "{oops")) as server:
        assert ask(server.url, [ADD]).tool_calls == (ToolCall(id="call-1", name="add", arguments="{oops"),)
    assert server.requests[0]["tools"][0]["function"]["name"] == "add"


def test_a_redirect_is_not_followed():
    with in_turn("fine") as other, in_turn(Raw(307, headers={"Location": f"{other.url}/chat/completions"})) as server:
        assert ask(server.url).error == "The endpoint gave HTTP 307."
    assert (len(server.requests), other.headers) == (1, [])


def test_a_server_without_tools_is_shown_them_as_text():
    refusal = Raw(400, {"message": '"auto" tool choice requires --enable-auto-tool-choice'})
    with proxy(replace=lambda request: refusal if "tools" in request else "fine") as server:
        assert ask(server.url, [ADD]).text == "fine"
    assert "Adds." in server.requests[-1]["messages"][0]["content"]


def test_the_result_of_a_call_in_the_text_goes_back_as_text():
    rows = message_rows([*HELLO, Turn(role="assistant", content="<tool_call>…"), Turn(role="tool", content="3")])
    assert [row["role"] for row in rows] == ["user", "assistant", "user"]


def test_half_a_character_can_be_stored():
    with in_turn("a\ud800") as server:
        assert ask(server.url).text == "a?"


def test_an_unreachable_endpoint_fails_in_one_line():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match=r"no connection .* Start the server"):
            ask(f"http://127.0.0.1:{closed.getsockname()[1]}", model="m")


@pytest.mark.parametrize(("status", "says"), [(401, "not authorised"), (403, "not authorised"), (404, "model's name")])
def test_a_wrong_key_or_model_fails_at_once(status, says):
    with in_turn(Raw(status)) as server, pytest.raises(InputError, match=says):
        ask(server.url)
    assert len(server.requests) == 1


def test_one_of_several_models_must_be_named():
    with proxy(models=("a", "b")) as server, pytest.raises(InputError, match=r"2 models \(a, b\)"):
        ask(server.url)


def test_the_key_is_sent_and_never_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("MY_KEY", KEY)
    echo = Raw(500, json.dumps({"error": f"Bad header: {KEY}"}).replace("/", "\\/"))
    with in_turn(echo) as server:
        reply = ask(server.url, key_variable="MY_KEY", retries=0, log=tmp_path / "log")
    assert server.headers[-1]["authorization"] == f"Bearer {KEY}"
    assert "Hello" in (tmp_path / "log").read_text()
    assert "0123456789" not in reply.error + (tmp_path / "log").read_text()


def test_openais_settings_reach_no_other_host(monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Secret: {KEY}\nauthorization: Bearer {KEY}")
    with in_turn("fine") as server:
        assert ask(server.url).text == "fine"
    assert KEY not in str(server.headers)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    assert key_for(parse_address(server.url), None) == KEY


@pytest.mark.parametrize("url", ["", "localhost:8000", "ftp://x", "http://", "http://[", f"http://me:{KEY[:7]}@x/v1"])
def test_a_bad_address_is_bad_input(url):
    with pytest.raises(InputError) as error:
        parse_address(url)
    assert KEY[:7] not in str(error.value)


def test_a_key_given_in_place_of_its_variable_is_not_printed():
    with pytest.raises(InputError, match="not set") as error:
        key_for(parse_address("http://127.0.0.1"), KEY)
    assert KEY not in str(error.value)


@pytest.mark.parametrize(
    ("given", "base"),
    [
        ("", "/v1"),
        ("/v1/", "/v1"),
        ("/v1/models", "/v1"),
        ("/v1/completions", "/v1"),
        ("/api/v1/chat/completions", "/api/v1"),
        ("/chat/completions", ""),
        ("/models", "/models"),
    ],
)
def test_an_address_may_be_of_the_host_the_api_or_a_route(given, base):
    assert parse_address(f"http://127.0.0.1:8000{given}").base == f"http://127.0.0.1:8000{base}"


def test_a_server_that_lists_no_models_answers_once_one_is_named():
    with proxy(replace=lambda _: "fine", models=()) as server:
        with pytest.raises(InputError, match="name the model"):
            ask(server.url)
        assert ask(server.url, model="m").text == "fine"


def test_one_refused_request_does_not_take_the_tools_from_the_rest():
    with in_turn("fine", Raw(400, {"message": "The messages and tools exceed the context."}), "fine") as server:
        endpoint = Endpoint(server.url)
        replies = [endpoint.chat(HELLO, max_tokens=4, temperature=0, tools=[ADD]) for _ in range(3)]
    assert [reply.error is None for reply in replies] == [True, False, True]
    assert all("tools" in request for request in server.requests)


@pytest.mark.parametrize("timeout", ["0", "inf", "nan"])
def test_a_timeout_that_no_socket_takes_is_bad_input(timeout):
    with pytest.raises(InputError, match="finite timeout"):
        Endpoint("http://127.0.0.1:8000", timeout=float(timeout))
