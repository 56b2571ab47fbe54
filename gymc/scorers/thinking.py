"""Separate a reasoning model's answer from its thinking."""

import re

_TAG = re.compile(r"<(/?)(?:think|thinking|reasoning)>", re.IGNORECASE)
_FINAL_CHANNEL = re.compile(r"(?:<\|channel\|>|\A)\s*final(?:\s|<\|constrain\|>|json){0,4}<\|message\|>")
_END_OF_MESSAGE = re.compile(r"<\|(?:end|return|call|start|channel)\|>")
# What is left of the markup where a server drops special tokens: "analysisThe limit is 6.assistantfinalNo."
_BARE_CHANNELS = re.compile(r"\s*analysis(?:[A-Z][a-z ]|.*assistantfinal)", re.DOTALL)


def without_thinking(reply: str) -> str:
    """What follows the last `</think>`, or the final channel of gpt-oss. Thinking that never ends leaves nothing."""
    if "<|channel|>" in reply or "<|message|>" in reply:
        reply = _END_OF_MESSAGE.split(_after_last(_FINAL_CHANNEL.split(reply)), maxsplit=1)[0]
    elif _BARE_CHANNELS.match(reply):
        reply = _after_last(reply.split("assistantfinal"))
    if "<" not in reply:
        return reply
    # A chat template may have opened the block, so a closing tag needs no opening one.
    return _TAG.sub(r"<\1think>", reply).rpartition("</think>")[2].partition("<think>")[0]


def _after_last(pieces: list[str]) -> str:
    return pieces[-1] if len(pieces) > 1 else ""
