"""Put files in a repository on the Hugging Face Hub, in one commit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from gymc.errors import GymcError, InputError

RepoType = Literal["dataset", "model"]


def require_destination(repo: str, endpoint: str | None) -> None:
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    try:
        validate_repo_id(repo)
        valid = "/" in repo
    except HFValidationError:
        valid = False
    if not valid:
        raise InputError(f"{repo}: is not a repository's id. Give OWNER/NAME, in letters, digits, '-', '_' and '.'.")
    if endpoint is not None and not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", endpoint):
        raise InputError("--endpoint: not a plain address. Give one such as https://hub.example.org.")


def upload(
    repo: str, kind: RepoType, files: Mapping[str, Path], *, public: bool, message: str, endpoint: str | None
) -> str:
    """Makes the repository if there is none, and never changes who can see one. Returns its address."""
    from huggingface_hub import CommitOperationAdd, HfApi, get_token

    if not (token := get_token()):
        raise InputError("There is no Hugging Face token. Run `hf auth login`, or set HF_TOKEN.")
    api = HfApi(endpoint=endpoint and endpoint.rstrip("/"), token=token, library_name="gymc")
    with _no_telemetry(), _failures(repo, api.endpoint):
        address = api.create_repo(repo, repo_type=kind, private=not public, exist_ok=True)
        # Asked afterwards, since the Hub ignores `private` for a repository that exists.
        private = api.repo_info(repo, repo_type=kind).private
        if not public and private is not True:
            raise InputError(f"{repo}: exists and is public, so nothing was sent. Name another, or pass --public.")
        if public and private:
            raise InputError(f"{repo}: exists and is private, so nothing was sent. Name another, or drop --public.")
        operations = [CommitOperationAdd(name, path) for name, path in files.items()]
        api.create_commit(repo, operations, repo_type=kind, commit_message=message)
    return str(address)


@contextmanager
def _no_telemetry() -> Iterator[None]:
    """With telemetry on, the client also calls huggingface.co when it was given another endpoint."""
    from huggingface_hub import constants

    before, constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_TELEMETRY, True
    try:
        yield
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY = before


@contextmanager
def _failures(repo: str, endpoint: str) -> Iterator[None]:
    from huggingface_hub.errors import HfHubHTTPError

    try:
        yield
    except GymcError:
        raise
    except Exception as error:  # The client, its HTTP library and its two upload protocols share no base class.
        status = error.response.status_code if isinstance(error, HfHubHTTPError) else None
        if status in (401, 403):
            raise InputError(f"{repo}: {endpoint} refused the token. Use one that may write there.") from None
        why = f"status {status}" if status else " ".join(str(error).split())[:300].rstrip(".")
        raise GymcError(f"{repo}: the upload to {endpoint} failed ({why}). Publish again to go on.") from None
