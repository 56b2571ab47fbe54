"""A user's own agent program, as a policy for the harness."""

from __future__ import annotations

import os
import shlex
import shutil
import signal
import stat
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from gymc.decoding import decode
from gymc.errors import InputError
from gymc.gyms.harness import Briefing, handing_in
from gymc.gyms.workspace import ANSWER, RULEBOOK, TASK
from gymc.types.episode import Reply, Turn
from gymc.types.task import Message
from gymc.types.tool import ToolSpec

LONGEST_ANSWER = 100_000
"""Bytes."""
INSTRUCTION = f"Write your whole answer to {ANSWER} in this folder. {RULEBOOK}, if it is here, has the rules.\n\n"


class AgentProgram:
    """Runs `command` with the user's rights and no shell, in a new temporary folder for each answer.

    The folder has `task.txt` and any `rulebook.txt`, and the program writes `answer.txt` there. If it writes none and
    fails or runs past `timeout` seconds, the episode is an error. A string is split into arguments as a shell would.
    """

    def __init__(self, command: str | Sequence[str], *, timeout: float = 300) -> None:
        try:
            words = shlex.split(command, posix=os.name != "nt") if isinstance(command, str) else list(map(str, command))
        except ValueError as error:
            raise InputError(f"{command}: not a command ({error}). Close its quotes.") from None
        if not words or (program := shutil.which(words[0])) is None:
            raise InputError(f"{''.join(words[:1])}: no such program. Give its path, or a name that is on PATH.")
        if not 0 < timeout < 1e6:
            raise InputError(f"{timeout}: not a timeout. Give a number of seconds above 0.")
        self.name, self._timeout = Path(program).name, timeout
        self._command = [str(Path(program).absolute()), *map(_from_anywhere, words[1:])]

    def reply(self, prompts: Sequence[Sequence[Message]]) -> Iterator[tuple[int, Reply]]:
        return self.reply_with_tools(prompts, ())

    def reply_with_tools(
        self, prompts: Sequence[Sequence[Message]], tools: Sequence[ToolSpec]
    ) -> Iterator[tuple[int, Reply]]:
        return enumerate(map(self._answer, prompts))

    def _answer(self, messages: Sequence[Message]) -> Reply:
        if not isinstance(briefing := messages[0], Briefing):
            raise InputError(f"{self.name}: an agent program works only in the harness. Add --harness.")
        turns = [message for message in messages if isinstance(message, Turn)]
        if any(turn.role == "assistant" and not turn.tool_calls for turn in turns):
            return Reply(text="")  # It has ended once without an answer, and is not run again for each step left.
        files = briefing.folder.files()
        sent = [call.arguments for turn in turns for call in turn.tool_calls]
        told = [turn.content for turn in turns if turn.role == "tool"]
        history = "".join(f"\nYou handed in {answer}\n{result}\n" for answer, result in zip(sent, told, strict=True))
        files[TASK] = INSTRUCTION + files[TASK] + history
        with tempfile.TemporaryDirectory(prefix="gymc-agent-") as folder:
            for name, text in files.items():
                (Path(folder) / name).write_bytes(text.encode())
            failure = self._run(folder)
            answer = _answer_in(Path(folder))
        if answer is not None:
            return Reply(text="", tool_calls=(handing_in(answer),))
        return Reply(text="", error=failure and f"{self.name} {failure}, and wrote no {ANSWER}.")

    def _run(self, folder: str) -> str | None:
        """How it failed, if it did. Its stderr is the user's, and none of its output is stored."""
        environment = os.environ | {"PWD": folder}
        process = subprocess.Popen(
            self._command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            return f"exited with {status}" if (status := process.wait(self._timeout)) else None
        except subprocess.TimeoutExpired:
            return f"ran past {self._timeout:g} s"
        finally:
            with suppress(AttributeError, OSError):  # Windows has no process groups, and this one may be gone.
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()


def _from_anywhere(word: str) -> str:
    """`python agent.py` should find its script although it runs in another folder."""
    with suppress(OSError, ValueError):
        if Path(word).name not in (TASK, RULEBOOK, ANSWER) and Path(word).is_file():
            return str(Path(word).absolute())
    return word


def _answer_in(folder: Path) -> str | None:
    """A link is no answer, as it could put any file of the user's into the ledger."""
    try:
        if not stat.S_ISREG((folder / ANSWER).lstat().st_mode):
            return None
        with (folder / ANSWER).open("rb") as file:
            return decode(file.read(LONGEST_ANSWER), ANSWER)
    except (OSError, InputError):
        return None
