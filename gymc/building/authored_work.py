"""Find a build's author and its stored work."""

from __future__ import annotations

from pathlib import Path

from gymc.building.built import BuildRequest
from gymc.compiler.authoring.author import Author, Authoring
from gymc.compiler.authoring.draft_file import DRAFTS
from gymc.decoding import decode
from gymc.endpoints.client import Endpoint
from gymc.endpoints.structured.batch_files import BatchFolder
from gymc.endpoints.structured.json_client import JsonClient
from gymc.errors import InputError
from gymc.progress import Progress
from gymc.store.files import is_unedited
from gymc.store.gym_folder import MANIFEST, SPEC, GymFolder
from gymc.store.replacement import AUTHORED, authored_files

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


def require_drafts_as_built(gym: GymFolder) -> None:
    """A correction in rules.yaml is told by what the drafts gave, so an edit to them would be undone by that file."""
    path, digest = gym.path / AUTHORED / DRAFTS, gym.manifest.files.get(AUTHORED + DRAFTS)
    if digest and not (path.is_file() and is_unedited(path, digest)):
        cure = f"Undo that, and correct the rule in {SPEC}" if gym.edited_spec() else "Build from the document"
        raise InputError(f"{path}: was changed since the build, and {SPEC} would override it. {cure}.")


def note_usage(authoring: Authoring, progress: Progress) -> None:
    if authoring.author and (used := authoring.author.client.usage()).requests:
        tokens = f"{'about ' * used.estimated}{used.prompt_tokens:,} tokens in and {used.completion_tokens:,} out"
        progress.note(f"The author's {used.requests:,} replies took {tokens}.")


def gym_files(authoring: Authoring) -> dict[str, str]:
    return {AUTHORED + name: text for name, text in authoring.files.items()}


def journal_of(out: Path) -> Path:
    """Where the author's replies wait until the gym that holds their result is written."""
    return out.resolve().with_name(f".{out.resolve().name}.replies.jsonl")


def _read(folder: Path) -> Authoring:
    paths = authored_files(folder)
    return Authoring({path.name: decode(path.read_bytes(), path).replace("\r\n", "\n") for path in paths}, str(folder))
