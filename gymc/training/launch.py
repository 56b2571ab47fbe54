"""Start or resume a run: choose the hardware and the model, lock the folder, and hand over to the loop."""

from __future__ import annotations

import errno
import shlex
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from gymc.cards.escaping import counted
from gymc.config import LOCAL_SETTINGS, TrainConfig, given
from gymc.errors import GymcError, InputError
from gymc.evalgates.sample import choose_tasks
from gymc.evalgates.statistics import can_tell
from gymc.gyms.kinds import open_gym
from gymc.policies.local.hardware import find_hardware, keep_freed_memory, memory_errors
from gymc.policies.local.model import LocalModel
from gymc.policies.vllm_server import managed_sampler
from gymc.progress import Progress
from gymc.store.base_models import find_model, record_model
from gymc.store.gym_folder import GymFolder
from gymc.store.manifests import RunManifest
from gymc.store.run_folder import RunFolder, is_run
from gymc.training.budget import measure, size, sized_settings
from gymc.training.checkpoints import RunWriter
from gymc.training.distributed import World
from gymc.training.fitting import fit, prompting_of
from gymc.training.folders import create_run, extend_run, locked, update_manifest
from gymc.training.loop import SIGNALS, Loop
from gymc.training.presets import memory_warning, resolve, training_memory
from gymc.training.tracking import Tracker, Trackers
from gymc.training.trainer import Trainer
from gymc.version import __version__

if TYPE_CHECKING:
    from gymc.policies.vllm import VllmSampler

LIBRARIES = ("torch", "transformers", "peft")


@memory_errors()
def start(
    gym: GymFolder,
    out: Path,
    asked: TrainConfig,
    source: RunFolder | None,
    progress: Progress,
    trackers: Sequence[Tracker],
) -> None:
    """Nothing is written until the model has loaded and the prompts are known to fit it."""
    began = time.perf_counter()
    with World.joined() as world, ExitStack() as stack:
        hardware = find_hardware(asked.device, asked.dtype)
        if source:
            asked = asked.model_copy(update={"model": find_model(source.manifest.model, asked.model)})
        config, choice = resolve(asked, hardware, gym.tasks("train"))
        name = str(config.model)
        model = LocalModel.load(name, hardware, source.manifest.model.revision if source else None)
        counts = gym.manifest.counts
        rules = f"{counts.rules} rules, {counts.norms} norms and " if counts.rules else ""
        progress.note(f"Gym: {gym.path}, with {rules}{counts.tasks} tasks.")
        progress.note(choice)
        if not can_tell(choose_tasks(gym.tasks("holdout"), config.gate_tasks)):
            progress.note("The gates have too few holdout tasks for an interval, so none can pass.")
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
        if config.minutes and not sized_settings(config, asked):
            raise InputError("--minutes: has no steps left to choose. Leave it out, or leave --steps out.")
        trainer = stack.enter_context(closing(_trainer(gym, config, model, world, progress)))
        if config.minutes:
            costs = measure(trainer, gym, sft=bool(config.warmup_steps and not source))
            trainer.config = config = size(config, asked, costs, time.perf_counter() - began)
            steps = f"{counted(config.warmup_steps, 'SFT step')} and {counted(config.steps, 'RL step')}"
            progress.note(f"For {config.minutes:g} minutes: {steps}, with a gate every {config.gate_every}.")
        with locked(out):
            if is_run(out):
                raise InputError(f"{out}: another run has just taken this folder. Give --out a new one.")
            create_run(out, gym, config, manifest, source)
            _train(RunFolder(out), name, trainer, progress, trackers)


@memory_errors()
def resume(path: Path, asked: TrainConfig, progress: Progress, trackers: Sequence[Tracker]) -> None:
    """If `asked` has more steps than the run, the run is extended."""
    with World.joined() as world, locked(path), ExitStack() as stack:
        run = RunFolder(path)
        local = {name: value for name, value in given(asked).items() if name in LOCAL_SETTINGS}
        record, config = run.manifest.model, run.config.model_copy(update=local)
        hardware = find_hardware(config.device, run.manifest.dtype)
        name = find_model(record, asked.model)
        model = LocalModel.load(name, hardware, record.revision)
        trainer = stack.enter_context(closing(_trainer(run.gym, config, model, world, progress)))
        if given(asked).get("steps", 0) > config.steps:
            extend_run(run, asked.steps)
            run = RunFolder(path)
            trainer.config = run.config.model_copy(update=local)
        saved, checkpoints = run.manifest.savepoint, run.manifest.checkpoints
        where = checkpoints[-1].name if checkpoints else "the start"
        where = f"{'SFT' if saved.phase == 'warmup' else 'RL'} step {saved.step}" if saved else where
        progress.note(f"Resuming from {where}. Model: {record.name}, on {hardware.device} in {hardware.dtype}.")
        if asked.minutes:
            progress.note("--minutes sizes only a new run. This one keeps its steps; --steps extends it.")
        _train(run, name, trainer, progress, trackers)


@memory_errors()
def follow(gym: GymFolder) -> NoReturn:
    """Run as a rank other than 0, which never touches the run's folder."""
    with World.joined() as world:
        name, config, manifest = world.broadcast()
        if manifest.gym_sha256 != gym.manifest.sha256:
            raise InputError(f"{gym.path}: is not the gym of the first process. Give every process the same gym.")
        for number in SIGNALS:  # Rank 0 gets them too, and needs this process to finish the step.
            signal.signal(number, signal.SIG_IGN)
        model = LocalModel.load(name, find_hardware(config.device, manifest.dtype), manifest.model.revision)
        _trainer(gym, config, model, world).follow()
    raise SystemExit(0)


def _server(config: TrainConfig, model: LocalModel, note: Callable[[str], None] | None) -> VllmSampler | None:
    if config.vllm_url is None:
        if not (config.start_vllm and note):
            return None
        return managed_sampler(model, config, training_memory(model, config), note)
    from gymc.policies.vllm import VllmSampler  # Its HTTP client is slow to import.

    server = VllmSampler(config.vllm_url, model)
    server.require_agreement()
    return server


def _trainer(
    folder: GymFolder, config: TrainConfig, model: LocalModel, world: World, progress: Progress | None = None
) -> Trainer:
    if model.network.device.type == "cpu":
        keep_freed_memory()
    gym = open_gym(folder, harness=config.harness)
    # Only a run of one process starts a server of its own.
    server = _server(config, model, progress.note if progress and world.size == 1 else None)
    return Trainer(model, gym, config, prompting_of(folder, gym, config), world, server)


def _train(run: RunFolder, name: str, trainer: Trainer, progress: Progress, listeners: Sequence[Tracker]) -> None:
    """`name` is where the other ranks find the model."""
    trackers, world, server = Trackers(listeners, progress), trainer.world, trainer.server
    if not trainer.model.shares_prompts:
        progress.note("This architecture does not fit the prefix tree, so the loss computes each sequence whole.")
    samplers = tuple(sorted({*run.manifest.samplers, "vllm" if server else "local"}))
    update_manifest(run.path, run.manifest, samplers=samplers, processes=max(run.manifest.processes, world.size))
    world.broadcast((name, trainer.config, run.manifest))
    writer = RunWriter(run.path, trainer, trackers)
    going_on = f"gymc train --resume --out {shlex.quote(str(run.path))}"
    trackers.tell(lambda tracker: tracker.begin(run))
    try:
        Loop(trainer, writer, run.gym, progress).run()
        world.broadcast(None)
    except BaseException as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise GymcError(
                f"{run.path}: the disk is full. The last save is whole: make room, then {going_on}"
            ) from None
        progress.note(f"Stopped. To go on from the last save: {going_on}")
        raise
    finally:
        trackers.tell(lambda tracker: tracker.end())
