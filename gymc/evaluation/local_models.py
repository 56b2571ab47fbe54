"""Candidates that run on this machine: a model with or without an adapter, and a checkpoint of a run."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from gymc.compiler.tasks.exams.overlap import repeating
from gymc.config import TrainConfig
from gymc.errors import GymcError, InputError
from gymc.evalgates.evaluation_folder import Subject
from gymc.evalgates.gates import history_of, rl_start
from gymc.evalgates.ledger import read_ledger
from gymc.evalgates.task_sets import TaskSets
from gymc.evalgates.trained_on import TrainingRecord
from gymc.evaluation.job import Candidate, EvalJob
from gymc.gyms.episodes import Occasion, play
from gymc.seeds import digest
from gymc.store.base_models import find_model, fingerprint
from gymc.store.files import changed_files
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import Checkpoint
from gymc.store.run_folder import LEDGER, UNTRAINED, WARMED_UP, RunFolder, is_run
from gymc.training.extras import require_train_extra
from gymc.types.episode import Episode
from gymc.types.gate import EXAM, Look, TrainedOn
from gymc.types.task import Task

SHORT_ANSWER = 96
"""Tokens. A model that was not trained on the format may explain itself before it stops."""
GAME_TURN = 512
ADAPTER_CONFIG = "adapter_config.json"


def find_checkpoint(path: Path, name: str | None = None) -> tuple[RunFolder, Checkpoint] | None:
    """For a run, its `adapter` folder or the folder of one of its checkpoints. A run stands for its last."""
    whole = path.resolve()
    if is_run(path):
        run = RunFolder(path)
    elif whole.name == "adapter" and is_run(whole.parent):
        run = RunFolder(whole.parent)
    elif whole.parent.name == "checkpoints" and is_run(whole.parent.parent):
        run, name = RunFolder(whole.parent.parent), name or whole.name
    else:
        return None
    known = {checkpoint.name: checkpoint for checkpoint in run.manifest.checkpoints}
    if not known:
        raise InputError(f"{run.path}: has no checkpoint yet. Go on with `gymc train --resume`.")
    if name is not None and name not in known:
        raise InputError(f"{run.path}: has no checkpoint {name}. Choose from {', '.join(known)}.")
    return run, known[name] if name else run.manifest.checkpoints[-1]


def require_unchanged(run: RunFolder) -> None:
    for name in changed_files(run.path, run.manifest.files):
        raise InputError(f"{run.path / name}: missing or changed since the run wrote it. Restore it.")


def _trained_on(
    record: TrainingRecord, run: RunFolder | None, gym: GymFolder, asked: Mapping[str, Sequence[Task]]
) -> dict[str, TrainedOn]:
    """Where the run is at hand, a question that a train task nearly repeats counts too."""
    found, train = record.among(gym, asked), run.gym.tasks("train") if run else ()
    for split, tasks in asked.items():
        if split.startswith(EXAM) and split not in found and (repeats := repeating(train, tasks)):
            near = [task for task in train if task.task_id in repeats]
            found[split] = TrainedOn(tasks=max(1, len(repeating(tasks, near))))
    return found


def _short(name: str) -> str:
    return Path(name).resolve().name if Path(name).is_dir() else name


class ModelCandidate(Candidate):
    """`adapter` is a PEFT folder, a run or a checkpoint. It may be given as `name`, if it says what its base is."""

    def __init__(self, name: str | None, adapter: Path | None, vllm_url: str | None) -> None:
        require_train_extra()
        from gymc.policies.local.hardware import find_hardware
        from gymc.training.presets import resolve

        if name and adapter is None and _is_adapter(Path(name)):
            adapter, name = Path(name), None
        label, self._revision = adapter and adapter.resolve().name, None
        found = find_checkpoint(adapter) if adapter else None
        self._run = found[0] if found else None
        if found:
            run, checkpoint = found
            require_unchanged(run)
            name, self._revision = find_model(run.manifest.model, name), run.manifest.model.revision
            label, adapter = f"{run.path.resolve().name} {checkpoint.name}", run.path / "checkpoints" / checkpoint.name
        elif adapter:
            base = _base_of(adapter)
            name = name or base
        self._hardware = find_hardware()
        config, _ = resolve(TrainConfig(model=name), self._hardware)
        self._name, self._adapter, self._vllm_url = str(config.model), adapter, vllm_url
        weights = [fingerprint(Path(self._name)) if Path(self._name).is_dir() else self._name]
        title = _short(self._name) + (f" + {label}" if adapter else "")
        identity = digest(weights, adapter and fingerprint(adapter))
        self.subject = Subject(kind="model", name=title, identity=identity, checkpoint=title)

    def trained_on(self, gym: GymFolder, asked: Mapping[str, Sequence[Task]]) -> dict[str, TrainedOn]:
        record = TrainingRecord.of_run(self._run, self._name) if self._run else TrainingRecord.beside(self._adapter)
        return _trained_on(record | TrainingRecord.beside(self._name), self._run, gym, asked)

    def token_limit(self, tasks: Sequence[Task]) -> int:
        needs = (len(task.reference_response) // 2 if "text" in task.answer else GAME_TURN for task in tasks)
        return max(SHORT_ANSWER, self._run.config.max_new_tokens if self._run else 0, *needs)

    def episodes(self, job: EvalJob) -> list[Episode]:
        from gymc.evaluation.weights import loaded

        with loaded(self._name, self._hardware, self._revision, self._vllm_url) as weights:
            if self._adapter:
                weights.put_on(self._adapter)
            job.progress.note(f"Model: {self._name}, on {self._hardware.device} in {self._hardware.dtype}.")
            return job.answer_all(weights.policy(job, self._run))


def _is_adapter(path: Path) -> bool:
    return is_run(path) or ((path / ADAPTER_CONFIG).is_file() and not (path / "config.json").is_file())


def _base_of(adapter: Path) -> str | None:
    try:
        return str(json.loads((adapter / ADAPTER_CONFIG).read_bytes()).get("base_model_name_or_path") or "") or None
    except (OSError, ValueError, AttributeError):
        raise InputError(
            f"{adapter}: not a PEFT adapter, as it has no sound {ADAPTER_CONFIG}. Give its folder."
        ) from None


class CheckpointCandidate(Candidate):
    """A checkpoint against its run's step 0. It has the confidence of its own gate, so picking one buys nothing."""

    def __init__(self, run: RunFolder, checkpoint: Checkpoint, hint: str | None, vllm_url: str | None) -> None:
        require_train_extra()
        require_unchanged(run)
        self._run, self._config, self._checkpoint = run, run.config, checkpoint
        self._base, self._vllm_url = find_model(run.manifest.model, hint), vllm_url
        self.subject = Subject(
            kind="run",
            name=f"{run.path.resolve().name} {checkpoint.name}",
            identity=digest(checkpoint.ledger_head, fingerprint(run.path / "checkpoints" / checkpoint.name)),
            checkpoint=checkpoint.name,
            step=checkpoint.step,
            look=next((gate.look for gate in run.gates() if gate.checkpoint == checkpoint.name), Look()),
            rl_from=rl_start(self._config.warmup_steps),
        )

    def trained_on(self, gym: GymFolder, asked: Mapping[str, Sequence[Task]]) -> dict[str, TrainedOn]:
        return _trained_on(TrainingRecord.of_run(self._run, self._base), self._run, gym, asked)

    def token_limit(self, tasks: Sequence[Task]) -> int:
        return self._config.max_new_tokens

    def episodes(self, job: EvalJob) -> list[Episode]:
        from gymc.evaluation.weights import loaded
        from gymc.policies.local.hardware import find_hardware

        run, name, episodes = self._run, self._checkpoint.name, self._recorded(job)
        hardware = find_hardware("cpu" if self._config.device == "cpu" else "auto", run.manifest.dtype)
        with loaded(self._base, hardware, run.manifest.model.revision, self._vllm_url) as weights:
            policy = weights.policy(job, self._run)
            known = history_of(episodes)
            for split in job.tasks:
                if name != UNTRAINED and (UNTRAINED, split) not in known:
                    episodes += job.answer(policy, Occasion("evaluation", 0, split, UNTRAINED), job.tasks[split])
            weights.put_on(run.path / "checkpoints" / name)
            return episodes + job.answer_all(policy)

    def _recorded(self, job: EvalJob) -> list[Episode]:
        """Step 0's and the warm-up's answers from the ledger, where it has a whole split under the same conditions."""
        conditions, name = job.conditions, self._checkpoint.name
        asked = (conditions.rollouts, conditions.temperature, conditions.max_new_tokens, conditions.gym_settings)
        as_at_gates = asked == (1, 0, self._config.max_new_tokens, {}) and conditions.harness == self._config.harness
        if not as_at_gates or name == UNTRAINED:
            return []
        known: dict[tuple[str | None, str], Episode] = {}
        with suppress(GymcError):  # The ledger of an unfinished run may end in half a row.
            for episode in takewhile(
                lambda e: e.checkpoint in (UNTRAINED, WARMED_UP), read_ledger(self._run.path / LEDGER)
            ):
                known[episode.checkpoint, episode.task_id] = episode
        episodes, gated = [], TaskSets(self._run.gym).by_id
        for earlier in (UNTRAINED, WARMED_UP):
            for split, tasks in job.tasks.items():
                if earlier != name and all((earlier, t.task_id) in known and gated[t.task_id] == t for t in tasks):
                    occasion = Occasion("evaluation", 0, split, earlier)
                    # Scored again, as the scorer may have changed since the run.
                    episodes += [
                        old
                        if (old := known[earlier, task.task_id]).error
                        else play(job.gym, task, old.replies, occasion)
                        for task in tasks
                    ]
        return episodes
