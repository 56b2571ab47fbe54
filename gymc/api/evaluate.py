"""`gymc evaluate`."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from gymc.api.extras import require_train_extra
from gymc.config import TrainConfig
from gymc.errors import InputError
from gymc.evalgates.evaluation import choose_tasks, run_policy
from gymc.evalgates.gates import judge
from gymc.evalgates.ledger import Ledger, read_ledger
from gymc.gyms.episodes import Occasion
from gymc.gyms.rulebook import RulebookGym
from gymc.policies.policy import Policy
from gymc.progress import SILENT, Progress
from gymc.store.base_models import find_model
from gymc.store.files import changed_files, json_text, next_vacant, require_vacant, write_text
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import LEDGER, UNTRAINED, RunFolder, is_run
from gymc.types.episode import Episode
from gymc.types.gate import GateResult
from gymc.types.task import Split, Task

EVALUATIONS = Path("evaluations")


@dataclass(frozen=True)
class Evaluation:
    result: GateResult
    episodes: tuple[Episode, ...]
    path: Path
    """The folder with `result.json` and `ledger.jsonl`."""


def evaluate(
    target: RunFolder | GymFolder | str | Path,
    *,
    model: str | Path | Policy | None = None,
    split: Split = "holdout",
    tasks: int | None = None,
    max_new_tokens: int | None = None,
    out: str | Path | None = None,
    progress: Progress = SILENT,
) -> Evaluation:
    """Score a run's last checkpoint against its untrained model and against guessing, or any model on a gym.

    For a gym, `model` is a Hugging Face id, a folder or a `Policy`. For a run it only says where a local base model
    is now. `tasks` defaults to as many as the run's gates scored, or to all of a gym's. The target is never changed.
    """
    path = target.path if isinstance(target, RunFolder | GymFolder) else Path(target)
    run = RunFolder(path) if is_run(path) else None
    gym = run.gym if run else GymFolder(path)
    gym.require_intact()
    for flag, value in (("--tasks", tasks), ("--max-new-tokens", max_new_tokens)):
        if value is not None and value < 1:
            raise InputError(f"{flag} {value}: must be at least 1.")
    chosen = choose_tasks(gym.tasks(split), tasks or (run.config.gate_tasks if run else None))
    if not chosen:
        raise InputError(f"{gym.path}: has no {split} tasks. Choose another --split.")
    if out is not None:
        require_vacant(out)

    model = str(model) if isinstance(model, Path) else model
    job = _Job(chosen, split, max_new_tokens, progress)
    untrained: list[Episode] = []
    if model is not None and not isinstance(model, str):
        if run:
            raise InputError(f"{path}: a run is evaluated with its own adapter. Evaluate a policy on {gym.path}.")
        episodes = job.answer(model, "policy", 0)
    elif run:
        episodes, untrained = job.of_run(run, model)
    else:
        episodes = job.of_model(model)
    result = judge(gym.tasks_by_id, episodes, untrained or None)

    folder = Path(out) if out is not None else next_vacant(EVALUATIONS, path.resolve().name)
    write_text(folder / "result.json", json_text(result))
    Ledger(folder / LEDGER).append([*untrained, *episodes])
    return Evaluation(result, tuple(episodes), folder)


@dataclass(frozen=True)
class _Job:
    tasks: list[Task]
    split: Split
    max_new_tokens: int | None
    progress: Progress

    def answer(self, policy: Policy, name: str, step: int) -> list[Episode]:
        def show(done: int) -> None:
            self.progress.update(f"Evaluating {name}", done, len(self.tasks))

        return run_policy(RulebookGym(), policy, self.tasks, Occasion("evaluation", step, self.split, name), show)

    def of_model(self, name: str | None) -> list[Episode]:
        require_train_extra()
        from gymc.policies.local.hardware import find_hardware, memory_errors
        from gymc.policies.local.model import GreedyPolicy, LocalModel
        from gymc.training.presets import resolve

        hardware = find_hardware()
        config, _ = resolve(TrainConfig(model=name), hardware)
        name = str(config.model)
        with memory_errors():
            model = LocalModel.load(name, hardware)
            self.progress.note(f"Model: {name}, on {hardware.device} in {hardware.dtype}.")
            # A model that was not trained on the format may explain itself before it stops.
            policy = GreedyPolicy(model, self.max_new_tokens or 4 * config.max_new_tokens, config.batch_tokens)
            return self.answer(policy, Path(name).resolve().name if Path(name).is_dir() else name, 0)

    def of_run(self, run: RunFolder, hint: str | None) -> tuple[list[Episode], list[Episode]]:
        require_train_extra()
        if not run.manifest.checkpoints:
            raise InputError(f"{run.path}: has no checkpoint yet. Go on with `gymc train --resume`.")
        for name in changed_files(run.path, run.manifest.files):
            raise InputError(f"{run.path / name}: missing or changed since the run wrote it. Restore it.")
        from gymc.policies.local.hardware import find_hardware, memory_errors
        from gymc.policies.local.model import GreedyPolicy, LocalModel

        config, record, last = run.config, run.manifest.model, run.manifest.checkpoints[-1]
        with memory_errors():
            model = LocalModel.load(
                find_model(record, hint),
                find_hardware("cpu" if config.device == "cpu" else "auto", run.manifest.dtype),
                record.revision,
            )
            policy = GreedyPolicy(model, self.max_new_tokens or config.max_new_tokens, config.batch_tokens)
            untrained = self._recorded(run) or self.answer(policy, UNTRAINED, 0)
            model.add_adapter(config.lora_rank, config.lora_alpha, seed=0)
            model.load_adapter(run.path / "checkpoints" / last.name)
            return self.answer(policy, last.name, last.step), untrained

    def _recorded(self, run: RunFolder) -> list[Episode]:
        """The untrained model's episodes from the ledger, if it has them all under the same token limit."""
        if self.max_new_tokens is not None or run.manifest.status == "unfinished":
            return []
        known = {e.task_id: e for e in read_ledger(run.path / LEDGER) if e.checkpoint == UNTRAINED}
        return [known[task.task_id] for task in self.tasks] if all(t.task_id in known for t in self.tasks) else []
