"""Find a build's author and its stored work."""

from __future__ import annotations

from pathlib import Path

from gymc.building.built import BuildRequest
from gymc.compiler.authoring.author import Author, Authoring
from gymc.decoding import decode
from gymc.endpoints.client import Endpoint
from gymc.endpoints.structured.batch_files import BatchFolder
from gymc.endpoints.structured.json_client import JsonClient
from gymc.errors import InputError
from gymc.store.gym_folder import MANIFEST

AUTHORED = "authored/"
SUFFIXES = (".yaml", ".jsonl", ".json")
TIMEOUT = 3600
"""Seconds. A slow server takes many minutes over one draft, and a request that times out is paid for again."""


def authoring_of(request: BuildRequest) -> Authoring:
    """The work of `--authored`, or else of the gym that is being rebuilt, and the author if one was named."""
    config, work = request.config, stored_work(request.out)
    if config.authored:
        given = Path(config.authored)
        own, work = work, _read(given / AUTHORED if (given / MANIFEST).is_file() else given)
        if not work.files:
            raise InputError(f"{given}: holds no authored work. Give --authored a gym's authored folder.")
        for name in (name for name, text in own.files.items() if work.files.get(name) != text):
            raise InputError(
                f"{request.out / AUTHORED / name}: is other work than {given} has, and would be lost. "
                "Move it away, or give --out a new folder."
            )
    source: Endpoint | BatchFolder
    if config.endpoint and config.batch:
        raise InputError("--endpoint and --batch each name an author. Give one of them.")
    if config.endpoint:
        key = config.endpoint_key_variable
        source = Endpoint(config.endpoint, config.endpoint_model, key_variable=key, timeout=TIMEOUT)
    elif config.batch:
        source = BatchFolder(Path(config.batch), config.endpoint_model)
    else:
        return work
    client = JsonClient(
        source,
        journal_of(request.out),
        max_requests=config.author_requests,
        max_tokens=config.author_tokens,
        progress=request.progress,
    )
    work.author = Author(client, request.progress)
    return work


def stored_work(gym: Path) -> Authoring:
    return _read(gym / AUTHORED)


def gym_files(authoring: Authoring) -> dict[str, str]:
    return {AUTHORED + name: text for name, text in authoring.files.items()}


def journal_of(out: Path) -> Path:
    """Where the author's replies wait until the gym that holds their result is written."""
    return out.resolve().with_name(f".{out.resolve().name}.replies.jsonl")


def _read(folder: Path) -> Authoring:
    paths = sorted(path for path in folder.glob("[!.]*") if path.suffix in SUFFIXES and path.is_file())
    return Authoring({path.name: decode(path.read_bytes(), path).replace("\r\n", "\n") for path in paths}, str(folder))
