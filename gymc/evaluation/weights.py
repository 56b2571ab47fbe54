"""A loaded model, sampled here or by a vLLM server. Importing this imports torch."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gymc.config import TrainConfig
from gymc.evaluation.job import EvalJob
from gymc.gyms.kinds import open_gym
from gymc.policies.local.hardware import Hardware, memory_errors
from gymc.policies.local.local_policy import LocalPolicy
from gymc.policies.local.model import LocalModel
from gymc.policies.local.prompting import Prompting
from gymc.seeds import seed_for
from gymc.store.run_folder import RunFolder
from gymc.training.fitting import prompting_of

if TYPE_CHECKING:
    from gymc.policies.vllm import VllmSampler


@dataclass(frozen=True)
class Weights:
    model: LocalModel
    server: VllmSampler | None = None

    def put_on(self, adapter: Path) -> None:
        self.model.load_adapter(adapter)
        if self.server:
            self.server.synchronise()

    def policy(self, job: EvalJob, run: RunFolder | None) -> LocalPolicy:
        """A run's adapter is prompted as it was in training."""
        conditions, config = job.conditions, run.config if run else TrainConfig()
        prompting = prompting_of(run.gym, open_gym(run.gym, harness=conditions.harness), config) if run else Prompting()
        # A resumed evaluation must not draw again the samples that it has.
        seed = seed_for(conditions.seed, job.log.count)
        limit = conditions.max_new_tokens or config.max_new_tokens
        return LocalPolicy(
            self.server or self.model, limit, config.batch_tokens, conditions.temperature, seed, prompting
        )


@contextmanager
def loaded(name: str, hardware: Hardware, revision: str | None, vllm_url: str | None) -> Iterator[Weights]:
    with memory_errors():
        model = LocalModel.load(name, hardware, revision)
        if vllm_url is None:
            yield Weights(model)
            return
        from gymc.policies.vllm import VllmSampler  # Its HTTP client is slow to import.

        with closing(VllmSampler(vllm_url, model)) as server:
            server.require_agreement()
            yield Weights(model, server)
