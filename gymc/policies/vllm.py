"""Sample from a vLLM server in token ids, with the adapter that is being trained."""

from __future__ import annotations

import atexit
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import openai
import torch

from gymc.endpoints.address import key_for, parse_address
from gymc.endpoints.pool import concurrently
from gymc.errors import GymcError, InputError
from gymc.policies.local.model import ADAPTER_WEIGHTS, LocalModel
from gymc.policies.local.sampling import Completion, Request, Sampling
from gymc.store.files import sha256
from gymc.types.task import Message

if TYPE_CHECKING:
    from gymc.policies.vllm_server import VllmServer

KEY_VARIABLE = "VLLM_API_KEY"
IN_FLIGHT = 256
SECONDS = 3600
LARGEST_GAP = 0.3
"""Nats a token, on the probe. Rounding gives a small part of this, and another model or temperature a multiple."""
FLAGS = "--logprobs-mode processed_logprobs --generation-config vllm"
LORA_FLAGS = "VLLM_ALLOW_RUNTIME_LORA_UPDATING=True, --enable-lora and a --max-lora-rank of at least the adapter's"


class VllmSampler:
    """The server must be able to read this machine's temporary folder, through which it gets each adapter."""

    def __init__(self, url: str, model: LocalModel, server: VllmServer | None = None) -> None:
        """`server` is the one at `url`, if gymc started it."""
        self.chat, self._model, self._server = model.chat, model, server
        self._address = address = parse_address(url)
        key = server.key if server else key_for(address, KEY_VARIABLE) if os.environ.get(KEY_VARIABLE) else None
        self._client = openai.OpenAI(
            base_url=address.base,
            api_key=key or "none",
            max_retries=4,
            timeout=openai.Timeout(SECONDS, connect=10),
            http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=not address.loopback),
        )
        self._adapter: Path | None = None
        try:
            listing: Any = self._client.get("/models", cast_to=object)
            (served, *_) = [entry for entry in listing["data"] if _is_base(entry)]
        except (openai.APIError, KeyError, TypeError, ValueError):
            raise InputError(
                f"{address.base}: no vLLM server answers here. Start one, and put any key in {KEY_VARIABLE}."
            ) from None
        self.name: str = served["id"]
        """Of the model or adapter that answers."""
        self.chat.context = min(filter(None, (self.chat.context, served.get("max_model_len"))), default=None)

    def require_agreement(self) -> None:
        """Refuse a server with another model, or whose log-probabilities are not those that it samples from."""
        context = self.chat.prompt([Message(role="user", content="Tell me a story.")])
        hot = Sampling(temperature=1.5, stop_tokens=self.chat.stop_tokens)
        completions = self.sample([Request(context, 8, seed) for seed in range(4)], hot)
        with torch.no_grad():
            ours = self._model.batch().logprobs(completions, hot.temperature)
        gap = (ours - ours.new_tensor([value for c in completions for value in c.logprobs])).abs().mean().item()
        if not gap <= LARGEST_GAP:
            raise InputError(
                f"{self._address.base}: its log-probabilities differ from this model's by {gap:.2f} a token. "
                f"Serve the same model, with {FLAGS}."
            )

    def synchronise(self) -> None:
        """Serve the model's adapter as it is now. New weights get a new name, since vLLM caches prefixes by name."""
        folder = Path(tempfile.mkdtemp(prefix="gymc-", dir=self._server.folder if self._server else None))
        try:
            self._model.save_adapter(folder, "")
            if self._adapter and sha256(self._adapter / ADAPTER_WEIGHTS) == sha256(folder / ADAPTER_WEIGHTS):
                return
            cure = f"Start it with {LORA_FLAGS}, where it can read {folder.parent}."
            self._post("/load_lora_adapter", {"lora_name": folder.name, "lora_path": str(folder)}, cure)
            self._unload()
            self._adapter, self.name = folder, folder.name
            atexit.register(self._unload)
        finally:
            if self._adapter != folder:
                shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        """Take this sampler's adapter off the server, and stop the server if gymc started it."""
        self._unload()
        if self._server:
            self._server.stop()

    def _unload(self) -> None:
        if self._adapter:
            with suppress(GymcError):  # A server that has gone holds no adapter.
                self._post("/unload_lora_adapter", {"lora_name": self._adapter.name}, "")
            shutil.rmtree(self._adapter, ignore_errors=True)
            self._adapter = None
            atexit.unregister(self._unload)

    def complete(
        self, requests: Sequence[Request], sampling: Sampling, batch_tokens: int = 0
    ) -> Iterator[tuple[int, Completion]]:
        """For a `LocalPolicy`: with whatever adapter the model has now. The server does its own batching."""
        if self._model.has_adapter:
            self.synchronise()
        return self._complete_all(requests, sampling)

    def sample(self, requests: Sequence[Request], sampling: Sampling) -> list[Completion]:
        """With the adapter that was last synchronised, which in a distributed run only rank 0 does."""
        done = dict(self._complete_all(requests, sampling))
        return [done[index] for index in range(len(requests))]

    def _complete_all(self, requests: Sequence[Request], sampling: Sampling) -> Iterator[tuple[int, Completion]]:
        return concurrently(lambda request: self._complete(request, sampling), requests, IN_FLIGHT)

    def _complete(self, request: Request, sampling: Sampling) -> Completion:
        untruncated = {"top_p": 1.0, "top_k": -1, "min_p": 0.0, "repetition_penalty": 1.0}
        body = untruncated | {
            "model": self.name,
            "prompt": list(request.context),
            "max_tokens": request.limit,
            "temperature": sampling.temperature,
            "seed": request.seed,
            "stop_token_ids": sorted(sampling.stop_tokens),
            "logprobs": 0,
            "return_token_ids": True,
        }
        answer = self._post("/completions", body, "See the server's log.")
        try:
            choice = answer["choices"][0]
            pairs = list(zip(choice["token_ids"], choice["logprobs"]["token_logprobs"], strict=True))
            tokens, logprobs = [int(token) for token, _ in pairs], [float(logprob) for _, logprob in pairs]
            return Completion(request.context, tokens, logprobs, stopped=tokens[-1] in sampling.stop_tokens)
        except (LookupError, TypeError, ValueError):
            raise GymcError(
                f"{self._address.base}: gave no token ids with log-probabilities. Sampling needs a vLLM server."
            ) from None

    def _post(self, path: str, body: dict[str, Any], cure: str) -> Any:
        try:
            return self._client.post(path, body=body, cast_to=object)
        except openai.APIStatusError as error:
            said = error.body.get("message") if isinstance(error.body, dict) else None
            reason = f"HTTP {error.status_code}" + (f", {str(said)[:200].rstrip('.')}" if said else "")
            raise GymcError(f"{self._address.base}: refused {path} ({reason}). {cure}") from None
        except openai.APIError:
            if self._server:
                said = self._server.last_error()
                raise GymcError(f"vLLM does not answer ({said}). Resume, with --no-start-vllm if it recurs.") from None
            raise GymcError(f"{self._address.base}: the vLLM server does not answer. Start it again.") from None


def _is_base(entry: Any) -> bool:
    return isinstance(entry, dict) and "id" in entry and not entry.get("parent")
