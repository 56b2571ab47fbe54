"""Start or resume a run: choose the hardware and the model, claim the folder, and hand over to the loop."""

from __future__ import annotations

import errno
import shlex
import signal
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from gymc.config import LOCAL_SETTINGS, TrainConfig, given
from gymc.errors import GymcError, InputError
from gymc.evalgates.sample import choose_tasks
from gymc.evalgates.statistics import can_tell
from gymc.gyms.kinds import open_gym
from gymc.policies.local.hardware import find_hardware, keep_freed_memory, memory_errors
from gymc.policies.local.model import LocalModel
from gymc.progress import Progress
from gymc.store.base_models import find_model, record_model
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import RunManifest
from gymc.store.run_folder import RunFolder, is_run
from gymc.training.checkpoints import Journal
from gymc.training.distributed import Team
from gymc.training.fitting import fit, prompting_of
from gymc.training.folders import claim, create_run, extend_run, update_manifest
from gymc.training.interrupts import SIGNALS
from gymc.training.learner import Learner
from gymc.training.loop import Loop
from gymc.training.memory import memory_warning
from gymc.training.presets import resolve
from gymc.training.rank_zero import Leader, Member
from gymc.training.tracking import Tracker, Trackers
from gymc.version import __version__

if TYPE_CHECKING:
    from gymc.policies.vllm import VllmSampler

LIBRARIES = ("torch", "transformers", "peft")
Role = TypeVar("Role", bound=Learner)


@dataclass(frozen=True)
class Job:
    """What a process needs to take part in a run."""

    model: str
    revision: str | None
    dtype: str
    config: TrainConfig
    gym_sha256: str


@memory_errors()
def start(
    gym: GymFolder,
    out: Path,
    asked: TrainConfig,
    lender: RunFolder | None,
    progress: Progress,
    trackers: Sequence[Tracker],
) -> None:
    """Nothing is written until the model has loaded and the prompts are known to fit it."""
    with Team.joined() as team:
        hardware = find_hardware(asked.device, asked.dtype)
        if lender:
            asked = asked.model_copy(update={"model": find_model(lender.manifest.model, asked.model)})
        config, choice = resolve(asked, hardware)
        name = str(config.model)
        model = LocalModel.load(name, hardware, lender.manifest.model.revision if lender else None)
        counts = gym.manifest.counts
        rules = f"{counts.rules} rules, {counts.norms} norms and " if counts.rules else ""
        progress.note(f"Gym: {gym.path}, with {rules}{counts.tasks} tasks.")
        progress.note(choice)
        if not can_tell(choose_tasks(gym.tasks("holdout"), config.gate_tasks)):
            progress.note("The gates have too few holdout tasks for an interval, so none can pass.")
        server = _server(config, model)
        config = fit(config, asked, gym, model, progress)
        if warning := memory_warning(model, config, hardware):
            progress.note(warning)
        manifest = RunManifest(
            gymc_version=__version__,
            status="unfinished",
            model=record_model(name, model.revision),
            gym_sha256=gym.manifest.sha256,
            device=hardware.device,
            dtype=hardware.dtype,
            versions={library: version(library) for library in LIBRARIES},
            samplers=(),
        )
        with claim(out):
            if is_run(out):
                raise InputError(f"{out}: another run has just taken this folder. Give --out a new one.")
            create_run(out, gym, config, manifest, lender)
            job = Job(name, model.revision, hardware.dtype, config, gym.manifest.sha256)
            _train(RunFolder(out), job, model, server, team, progress, Trackers(trackers, progress))


@memory_errors()
def resume(path: Path, asked: TrainConfig, progress: Progress, trackers: Sequence[Tracker]) -> None:
    """If `asked` has more steps than the run, the run is extended."""
    with Team.joined() as team, claim(path):
        run = RunFolder(path)
        local = {name: value for name, value in given(asked).items() if name in LOCAL_SETTINGS}
        record, config = run.manifest.model, run.config.model_copy(update=local)
        hardware = find_hardware(config.device, run.manifest.dtype)
        name = find_model(record, asked.model)
        model = LocalModel.load(name, hardware, record.revision)
        server = _server(config, model)
        if given(asked).get("steps", 0) > config.steps:
            extend_run(run, asked.steps)
            run = RunFolder(path)
        saved = run.manifest.savepoint
        where = run.manifest.checkpoints[-1].name if run.manifest.checkpoints else "the start"
        where = f"{'warm-up' if saved.phase == 'warmup' else 'RL'} step {saved.step}" if saved else where
        progress.note(f"Resuming from {where}. Model: {record.name}, on {hardware.device} in {hardware.dtype}.")
        job = Job(name, record.revision, hardware.dtype, run.config.model_copy(update=local), run.manifest.gym_sha256)
        _train(run, job, model, server, team, progress, Trackers(trackers, progress))


@memory_errors()
def assist(gym: GymFolder) -> None:
    """Be one of the further processes of a run, which never touch its folder."""
    with Team.joined() as team:
        job: Job = team.broadcast()
        if job.gym_sha256 != gym.manifest.sha256:
            raise InputError(f"{gym.path}: is not the gym of the first process. Give every process the same gym.")
        for number in SIGNALS:  # The leader gets them too, and needs this process to finish the step.
            signal.signal(number, signal.SIG_IGN)
        model = LocalModel.load(job.model, find_hardware(job.config.device, job.dtype), job.revision)
        _learner(Member, gym, job.config, model, _server(job.config, model), team).follow()


def _server(config: TrainConfig, model: LocalModel) -> VllmSampler | None:
    if config.vllm_url is None:
        return None
    from gymc.policies.vllm import VllmSampler  # Its HTTP client is slow to import.

    server = VllmSampler(config.vllm_url, model)
    server.require_agreement()
    return server


def _learner(
    role: type[Role], folder: GymFolder, config: TrainConfig, model: LocalModel, server: VllmSampler | None, team: Team
) -> Role:
    if model.network.device.type == "cpu":
        keep_freed_memory()
    gym = open_gym(folder, harness=config.harness)
    return role(model, gym, config, prompting_of(folder, gym, config), team, server)


def _train(
    run: RunFolder,
    job: Job,
    model: LocalModel,
    server: VllmSampler | None,
    team: Team,
    progress: Progress,
    trackers: Trackers,
) -> None:
    if not model.shares_prompts:
        progress.note("This architecture cannot share prompts between samples, so it takes the slower plain path.")
    samplers = tuple(sorted({*run.manifest.samplers, "vllm" if server else "local"}))
    update_manifest(run.path, run.manifest, samplers=samplers, processes=max(run.manifest.processes, team.size))
    team.broadcast(job)
    learner = _learner(Leader if team.size > 1 else Learner, run.gym, job.config, model, server, team)
    journal = Journal(run.path, learner, trackers)
    going_on = f"gymc train --resume --out {shlex.quote(str(run.path))}"
    trackers.tell(lambda tracker: tracker.begin(run))
    try:
        Loop(learner, journal, run.gym, progress).run()
        team.broadcast(None)
    except BaseException as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise GymcError(
                f"{run.path}: the disk is full. The last save is whole: make room, then {going_on}"
            ) from None
        progress.note(f"Stopped. To go on from the last save: {going_on}")
        raise
    finally:
        trackers.tell(lambda tracker: tracker.end())
        if server:
            server.close()
