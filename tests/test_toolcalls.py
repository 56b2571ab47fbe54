import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gymc.toolcalls import call_text, read_calls
from gymc.types.tool import ToolCall

CALL = '{"name": "search", "arguments": {"query": "speed"}}'


@pytest.mark.parametrize(
    "text",
    [
        f"<tool_call>{CALL}</tool_call>",
        f"Let me look.\n<tool_call>\n{CALL}\n</tool_call>\nThen I answer.",
        f"<tool_call>{CALL}",
        f"<tool_call>[{CALL}]</tool_call>",
        f"<tool_call>```json\n{CALL}\n```</tool_call>",
        f"<tool_call>{CALL}}}</tool_call>",
        f"I will search.\n```json\n{CALL}\n```",
        CALL,
        f"[TOOL_CALLS] [{CALL}]",
        '[TOOL_CALLS]search[ARGS]{"query": "speed"}',
        '<|python_tag|>{"name": "search", "parameters": {"query": "speed"}}',
        f'{{"type": "function", "function": {CALL}}}',
        '<tool_call>{"name": "search", "arguments": "{\\"query\\": \\"speed\\"}"}</tool_call>',
        '<tool_call>{"name": "search", "query": "speed"}</tool_call>',
        "<tool_call>{'name': 'search', 'arguments': {'query': 'speed',}}</tool_call>",
        '<tool_call>search(query="speed")</tool_call>',
        '<function=search>{"query": "speed"}</function>',
        "<tool_call>\n<function=search>\n<parameter=query>\nspeed\n</parameter>\n</function>\n</tool_call>",
        f"<|tool_call|>[{CALL}]",
        f"I will look. <|tool_call|>[{CALL}]<|/tool_call|><|end|>",
        f"functools[{CALL}]",
        "<|channel|>analysis<|message|>I could use to=functions.other<|end|><|start|>assistant<|channel|>commentary "
        'to=functions.search <|constrain|>json<|message|>{"query": "speed"}<|call|>',
        ' to=functions.search<|channel|>commentary json<|message|>{"query": "speed"}',
        f'<think>It says: "slow</think><tool_call>{CALL}</tool_call>',
        f'<think><tool_call>{{"name": "other"}}</tool_call></think><tool_call>{CALL}</tool_call>',
    ],
)
def test_each_form_that_models_write_is_the_same_call(text):
    assert [(call.name, json.loads(call.arguments)) for call in read_calls(text)] == [("search", {"query": "speed"})]


@pytest.mark.parametrize("text", ["", "f(x=1)", '{"name": "Ada", "age": 36}', f"<think><tool_call>{CALL}"])
def test_text_that_calls_nothing(text):
    assert read_calls(text) == ()


@pytest.mark.parametrize("body", ['{"name": "search", "arguments": {', "search for it", "[" * 100_000, "f(g())", ""])
def test_a_marked_call_that_cannot_be_read_has_no_name(body):
    assert read_calls(f"<tool_call>{body}</tool_call>") == (ToolCall(name="", arguments=body),)


@pytest.mark.parametrize("form", ["<tool_call>{}</tool_call>", "<tool_call>```json\n{}\n```", "So: ```json\n{}\n```"])
@pytest.mark.parametrize("text", ["```violates```", '```python\nprint("\\")\n```'])
def test_a_code_fence_in_an_argument_is_kept(form, text):
    (call,) = read_calls(form.format(json.dumps({"name": "write_answer", "arguments": {"text": text}})))
    assert json.loads(call.arguments) == {"text": text}


@pytest.mark.parametrize("text", ["<think>", "a</think>b", "</tool_call><tool_call>", "<function=f>", "[TOOL_CALLS]"])
@pytest.mark.parametrize(
    "form",
    [
        '<think>So.</think><tool_call>{"name": "write", "arguments": {"text": "TEXT"}}</tool_call>',
        '{"name": "write", "arguments": {"text": "TEXT"}}',
        "<tool_call>write(text='TEXT')</tool_call>",
        "<function=write><parameter=text>TEXT</parameter></function>",
    ],
)
def test_markup_in_an_argument_is_text(form, text):
    (call,) = read_calls(form.replace("TEXT", text))
    assert (call.name, json.loads(call.arguments)) == ("write", {"text": text})


def test_a_call_in_the_analysis_channel_is_thinking():
    assert read_calls(f"<|channel|>analysis<|message|><tool_call>{CALL}</tool_call><|end|>") == ()


def test_several_calls_keep_their_order():
    calls = (ToolCall(name="a", arguments="{}"), ToolCall(name="b", arguments='{"é": 1}'))
    assert read_calls("".join(map(call_text, calls))) == calls
    assert len(read_calls(f"<tool_call>{CALL}\n{CALL}</tool_call>")) == 2


PIECES = ["<tool_call>", "</tool_call>", "{", "}", "[", "]", '"name"', ":", '"a"', ",", "f(", ")", '"\\ud800"', "\0"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_whatever_is_read_can_be_stored(text):
    for call in read_calls(text):
        assert ToolCall.model_validate_json(call.model_dump_json()) == call
