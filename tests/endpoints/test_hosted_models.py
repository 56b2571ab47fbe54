"""What hosted services do differently from a plain OpenAI-compatible server, each played by a server on loopback."""

import threading

import pytest

import gymc
from gymc.endpoints.client import Endpoint
from gymc.errors import InputError
from gymc.types.episode import Turn
from gymc.types.task import Message
from gymc.types.tool import ToolSpec
from tests.serving import Raw, completion, proxy, tool_call

HELLO = [Message(role="user", content="Hello")]
ADD = ToolSpec(name="add", description="Adds.", parameters={"type": "object", "properties": {}})


def refusal(message, status=400, **more):
    return Raw(status, {"error": {"message": message, **more}})


def google_refusal(message, status=400):
    return Raw(status, [{"error": {"code": status, "message": message}}])


def chat(endpoint, messages=HELLO, **options):
    return endpoint.chat(messages, **{"max_tokens": 9, "temperature": 0} | options)


def reply_to(response):
    """The reply, and how many requests it took."""
    with proxy(replace=lambda _: response) as server:
        return chat(Endpoint(server.url, "m", retries=2, backoff=0.001)), len(server.requests)


@pytest.mark.parametrize(
    "complaint",
    [
        "Unsupported value: 'temperature' does not support 0 with this model. Only the default (1) value is supported.",
        "Unsupported parameter: 'temperature' is not supported with this model.",
        "`temperature` is deprecated for this model.",
        "invalid temperature: only 1 is allowed for this model",
    ],
)
def test_a_reasoning_model_is_asked_without_the_fields_that_it_refuses(complaint):
    def reasoning_model(request):
        if "max_tokens" in request:
            return refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        return refusal(complaint) if request.get("temperature", 1) != 1 else "fine"

    with proxy(replace=reasoning_model) as server:
        endpoint = Endpoint(server.url)
        assert [chat(endpoint, temperature=value).text for value in (1, 0, 0)] == ["fine"] * 3
    assert len(server.requests) == 3 + 2
    assert (server.requests[-1]["max_completion_tokens"], "temperature" in server.requests[-1]) == (9, False)
    assert (endpoint.refused_temperatures, endpoint.faults) == ([0], {})


def test_requests_that_are_refused_together_all_get_their_reply():
    together = threading.Barrier(4, timeout=30)

    def refuses_four_at_once(request):
        if "temperature" not in request:
            return "fine"
        together.wait()
        return refusal("temperature is not supported")

    with proxy(replace=refuses_four_at_once) as server:
        replies = Endpoint(server.url, concurrency=4).chat_all([HELLO] * 4, max_tokens=9, temperature=0)
        assert [reply.text for _, reply in replies] == ["fine"] * 4


@pytest.mark.parametrize(
    "complaint",
    [
        "temperature must be in [0, 2], got 7",
        "max_tokens is too large: 99999. This model supports only 4096 completion tokens.",
    ],
)
def test_a_value_out_of_range_is_an_error_and_is_not_dropped(complaint):
    reply, requests = reply_to(refusal(complaint))
    assert (complaint[:20] in reply.error, requests) == (True, 1)


def test_geminis_errors_are_read():
    unknown = google_refusal('Invalid JSON payload received. Unknown name "seed": Cannot find field.')
    with proxy(replace=lambda request: unknown if "seed" in request else "fine") as server:
        assert chat(Endpoint(server.url), seed=1).text == "fine"
    assert reply_to(google_refusal("Too long."))[0].error == "The endpoint gave HTTP 400: Too long."
    with pytest.raises(InputError, match="not authorised"):
        reply_to(google_refusal("API key not valid. Please pass a valid API key."))


def signatures_in(request):
    calls = [row["tool_calls"][0] for row in request["messages"] if "tool_calls" in row]
    return [call.get("extra_content", {}).get("google", {}).get("thought_signature") for call in calls]


def gemini(request, call_id="", name="add", arguments="{}"):
    if not all(signatures_in(request)):
        return google_refusal("Function call is missing a thought_signature. This is required for tools to work.")
    body = tool_call(name, arguments, call_id)
    signature = f"{request['messages'][0]['content'][:5]} {len(signatures_in(request))}"
    body["choices"][0]["message"]["tool_calls"][0]["extra_content"] = {"google": {"thought_signature": signature}}
    return body


def after_a_call(endpoint, messages):
    return [*messages, Turn.of(chat(endpoint, messages, tools=[ADD])), Turn(role="tool", content="3")]


@pytest.mark.parametrize("call_id", ["", "call-1"])
def test_each_conversation_gets_its_own_signatures_back(call_id):
    with proxy(replace=lambda request: gemini(request, call_id)) as server:
        endpoint = Endpoint(server.url)
        talks = [[Message(role="user", content=name)] for name in "AB"]
        for _ in range(3):
            talks = [after_a_call(endpoint, talk) for talk in talks]
    assert [signatures_in(request) for request in server.requests[4:]] == [["A 0", "A 1"], ["B 0", "B 1"]]


def test_a_resumed_conversation_has_the_stand_in_signature_and_keeps_its_tools():
    with proxy(replace=gemini) as server:
        talk, resumed = after_a_call(Endpoint(server.url), HELLO), Endpoint(server.url)
        after_a_call(resumed, after_a_call(resumed, talk))
    assert signatures_in(server.requests[-1]) == ["skip_thought_signature_validator", "Hello 1"]
    assert all("tools" in request for request in server.requests)


def test_signatures_last_through_an_evaluation_and_are_not_stored(tmp_path):
    game = gymc.build("nerdle", tmp_path / "gym", gymc.BuildConfig(tasks=60))

    def calculates_twice(request):
        return gemini(request, "", "calculator", {"expression": "6*7"}) if len(server.requests) < 3 else "Hm."

    with proxy(replace=calculates_twice) as server:
        done = gymc.evaluate(game, endpoint=server.url, tasks=1, out=tmp_path / "out")
    assert [signature[-1] for signature in signatures_in(server.requests[2])] == ["0", "1"]
    assert done.result.overall.errors == 0
    assert not any("thought_signature" in file.read_text() for file in done.path.glob("*.*"))


ANALYSIS = "<|channel|>analysis<|message|>It violates the rule.<|end|><|start|>assistant"


def test_only_the_final_channel_is_the_reply():
    assert reply_to(f"{ANALYSIS}<|channel|>final<|message|>complies<|return|>")[0].text == "complies"
    reply, requests = reply_to(completion(ANALYSIS, finish="length"))
    assert (reply.text, reply.truncated, reply.error, requests) == ("", True, None, 1)
    assert "reasoning with no answer" in reply_to(ANALYSIS)[0].error


def test_a_call_in_the_commentary_channel_is_a_tool_call():
    reply, _ = reply_to(f'{ANALYSIS}<|channel|>commentary to=functions.add <|constrain|>json<|message|>{{"a": 1}}')
    assert (reply.text, [(call.name, call.arguments) for call in reply.tool_calls]) == ("", [("add", '{"a": 1}')])


@pytest.mark.parametrize(
    "body",
    [
        completion("It compl", finish="content_filter"),
        completion(None, finish="content_filter"),
        {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]},
    ],
)
def test_a_filtered_reply_is_an_error_and_is_not_asked_for_again(body):
    reply, requests = reply_to(body)
    assert (reply.text, "content filter" in reply.error, requests) == ("", True, 1)


@pytest.mark.parametrize(
    "body",
    [
        completion("It compl", finish="model_length"),
        completion("", finish="length", tokens=1024),
        {"choices": [{"finish_reason": "length"}], "usage": {"prompt_tokens": 9, "total_tokens": 1033}},
    ],
)
def test_a_reply_that_ran_out_of_tokens_is_truncated_and_paid_for_once(body):
    reply, requests = reply_to(body)
    assert (reply.truncated, reply.error, requests) == (True, None, 1)


@pytest.mark.parametrize("response", [refusal("No quota.", 429, code="insufficient_quota"), refusal("Pay.", 402)])
def test_an_empty_account_stops_the_work_at_once(response):
    with proxy(replace=lambda _: response) as server, pytest.raises(InputError, match="out of credit"):
        list(Endpoint(server.url, concurrency=1).chat_all([HELLO] * 5, max_tokens=9, temperature=0))
    assert len(server.requests) == 1


def test_a_rate_limit_that_speaks_of_quota_is_retried():
    assert reply_to(google_refusal("You exceeded your current quota.", 429))[1] == 3


@pytest.mark.parametrize(
    ("opening", "drop"),
    [(b"HTTP/1.1 200 OK\r\n\r\n", b"\n"), (b"", b"HTTP/1.1 102 Processing\r\n\r\n")],
    ids=["body", "headers"],
)
def test_a_server_that_drips_bytes_does_not_outlast_the_timeout(opening, drop):
    over = threading.Event()

    def drip():
        yield opening
        for _ in range(1000):
            if not over.wait(0.02):
                yield drop

    with proxy(replace=lambda _: Raw(0, drip=drip())) as server:
        reply = chat(Endpoint(server.url, "m", timeout=0.5, retries=0))
        over.set()
    assert reply.error == "The endpoint gave no reply in 0.5 s."
