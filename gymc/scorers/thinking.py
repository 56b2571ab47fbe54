"""Separate a reasoning model's answer from its thinking."""


def without_thinking(reply: str) -> str:
    """What follows the last `</think>`, which a chat template may have opened. A block left open is dropped."""
    return reply.rpartition("</think>")[2].partition("<think>")[0]
