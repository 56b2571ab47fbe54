"""Tool calls as text, for models that have no other way to make them."""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from gymc.scorers.thinking import without_thinking
from gymc.types.episode import Turn
from gymc.types.task import Message
from gymc.types.tool import ToolCall, ToolSpec

HOW_TO_CALL = 'To use a tool, write <tool_call>{"name": NAME, "arguments": {…}}</tool_call>. The tools:'

_OPENING = r"<\|?(?:tool_?call|function_call)s?\|?>|\[TOOL_CALLS\]"
_TAGGED = re.compile(
    rf"(?:{_OPENING}|<\|python_tag\|>|^functools(?=\[))(.*?)"
    rf"(?={_OPENING}|<\|?/(?:tool_?call|function_call)s?\|?>|<\|(?:eom_id|end|end_of_text)\|>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_CHANNEL_CALL = re.compile(
    r"\bto=functions\.([\w.-]+)(?:\s|<\|(?:channel|constrain)\|>|commentary|analysis|json|code){0,8}<\|message\|>"
    r"(.*?)(?=<\|(?:call|end|start|return|channel)\|>|\Z)",
    re.DOTALL,
)
_ARGUMENT = re.compile(
    r"""[:=,\[(]\s{0,40}(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')(?=\s{0,40}[,}\])])"""
    r"|(?<=<parameter=)(?:(?!</?parameter).)*+(?=</parameter>)",
    re.DOTALL,
)
_MASK = "\ufdd0"
"""A noncharacter. Inside an argument it follows each `<`, so that a tag there is not read as markup."""
_FUNCTION = re.compile(r"<function=([\w.-]+)>(.*?)(?=</function>|<function=|\Z)", re.DOTALL)
_PARAMETER = re.compile(r"<parameter=(\w+)>(.*?)(?=</parameter>|<parameter=|\Z)", re.DOTALL)
_STRING_OR_FENCE = re.compile(r'("(?:\\.|[^"\\\n])*"?)|```[a-z_]*')
_NAME_FIRST = re.compile(r"([\w.-]+)\s*(?:\[ARGS\])?\s*(\{.*)", re.DOTALL)
_BARE = re.compile(r"""^[ \t]*(?=\[?\s{0,40}\{\s{0,40}["'](?:name|tool|function|type)["'])""", re.MULTILINE)
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input")
_MOST_BARE = 20


def call_text(call: ToolCall) -> str:
    return f'<tool_call>{{"name": {json.dumps(call.name)}, "arguments": {call.arguments}}}</tool_call>'


def in_text_form(messages: Sequence[Message], tools: Sequence[ToolSpec]) -> tuple[Message, ...]:
    """The conversation in the roles `system`, `user` and `assistant` alone, opened by a list of the tools."""
    result = []
    for message in messages:
        calls = message.tool_calls if isinstance(message, Turn) else ()
        if message.role == "tool":
            result.append(Message(role="user", content=f"<tool_response>{message.content}</tool_response>"))
        else:
            result.append(Message(role=message.role, content=message.content + "".join(map(call_text, calls))))
    if tools:
        listing = "\n".join([HOW_TO_CALL, *(tool.model_dump_json() for tool in tools)])
        own = f"{result.pop(0).content}\n\n" if result and result[0].role == "system" else ""
        result.insert(0, Message(role="system", content=own + listing))
    return tuple(result)


def read_calls(text: str) -> tuple[ToolCall, ...]:
    """The calls that a reply makes in its text, outside its thinking.

    Reads JSON or Python in `<tool_call>` tags, closed or not, the forms of Llama, Mistral, Qwen Coder, Granite, Phi-4
    and gpt-oss, and JSON that opens a line. A call that is marked as one but cannot be read has an empty name, and its
    text as arguments.
    """
    calls = _marked_or_bare_calls(_ARGUMENT.sub(_masked, text))
    return tuple(ToolCall(name=c.name.replace(_MASK, ""), arguments=c.arguments.replace(_MASK, "")) for c in calls)


def _masked(argument: re.Match[str]) -> str:
    return argument[0].replace("<", f"<{_MASK}").replace("[TOOL_CALLS]", f"[{_MASK}TOOL_CALLS]")


def _marked_or_bare_calls(text: str) -> tuple[ToolCall, ...]:
    if addressed := _CHANNEL_CALL.findall(text):
        return tuple(ToolCall(name=name, arguments=_encodable(body.strip()) or "{}") for name, body in addressed)
    text = without_thinking(text)
    if functions := _FUNCTION.findall(text):
        return tuple(_function_call(name, body.strip()) for name, body in functions)
    if bodies := [_unfenced(body).strip() for body in _TAGGED.findall(text)]:
        return tuple(call for body in bodies for call in _read(body) or [ToolCall(name="", arguments=body)])
    return tuple(_bare_calls(_unfenced(text)))


def _unfenced(text: str) -> str:
    """A code fence inside a string belongs to an argument, and stays."""
    return _STRING_OR_FENCE.sub(lambda found: found[1] or "\n", text)


def _function_call(name: str, body: str) -> ToolCall:
    parameters = {key: value.strip() for key, value in _PARAMETER.findall(body)}
    return ToolCall(name=name, arguments=_json(parameters) if parameters or not body else body)


def _bare_calls(text: str) -> Iterator[ToolCall]:
    """With no tag to mark it, only an object that has both a name and arguments is a call."""
    start = 0
    for _ in range(_MOST_BARE):
        if not (found := _BARE.search(text, start)):
            return
        value, length = _leading_value(text[found.end() :])
        yield from _calls_in(value, marked=False)
        start = found.end() + max(1, length)


def _read(body: str) -> list[ToolCall]:
    if named := _NAME_FIRST.fullmatch(body):
        arguments, length = _leading_value(named[2])
        return [ToolCall(name=named[1], arguments=_json(arguments) if length else named[2])]
    calls: list[ToolCall] = []
    while found := _calls_in((leading := _leading_value(body))[0], marked=True):
        calls += found
        body = body[leading[1] :].lstrip(",; \t\r\n")
    return calls or _python_calls(body)


def _leading_value(text: str) -> tuple[Any, int]:
    """The JSON value that opens the text and its length, or the Python literal that is all of it."""
    try:
        return json.JSONDecoder(strict=False).raw_decode(text)
    except (ValueError, RecursionError):
        pass
    try:
        return ast.literal_eval(_parsed(text)), len(text)
    except (ValueError, TypeError, RecursionError):
        return None, 0


def _parsed(text: str) -> ast.expr:
    """Only parses: nothing that a model writes is ever run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, MemoryError, RecursionError):
        raise ValueError("not Python") from None


def _calls_in(value: Any, *, marked: bool) -> list[ToolCall]:
    calls = []
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            return []
        fields = item["function"] if isinstance(item.get("function"), dict) else item
        naming = next((key for key in ("name", "tool", "function") if isinstance(fields.get(key), str)), None)
        holding = next((key for key in _ARGUMENT_KEYS if key in fields), None)
        if naming is None or not (holding or marked):
            return []
        arguments = fields[holding] if holding else {key: each for key, each in fields.items() if key != naming}
        text = arguments if isinstance(arguments, str) else _json(arguments)
        calls.append(ToolCall(name=_encodable(fields[naming]), arguments=_encodable(text)))
    return calls


def _python_calls(body: str) -> list[ToolCall]:
    """`search(query="speed")`. Arguments without names become a JSON list."""
    calls = []
    try:
        whole = _parsed(body)
        for node in whole.elts if isinstance(whole, ast.List | ast.Tuple) else [whole]:
            if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)) or (node.args and node.keywords):
                return []
            named = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in node.keywords}
            arguments = [ast.literal_eval(argument) for argument in node.args] or named
            calls.append(ToolCall(name=node.func.id, arguments=_json(arguments)))
    except (ValueError, TypeError, RecursionError):
        return []
    return calls


def _json(value: Any) -> str:
    return _encodable(json.dumps(value, ensure_ascii=False, skipkeys=True, default=lambda _: None))


def _encodable(text: str) -> str:
    """A JSON escape can give half a surrogate pair, which no file can hold."""
    return text.encode(errors="replace").decode()
