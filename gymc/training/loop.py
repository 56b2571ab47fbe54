"""The training loop: gate, SFT warm-up, gate, then RL with a gate every so many steps."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType

from gymc.evalgates.ledger import read_ledger
from gymc.evalgates.symptoms import Symptoms
from gymc.progress import OVERALL, Progress
from gymc.store.gym_folder import GymFolder
from gymc.store.metrics import StepMetrics
from gymc.training.checkpoints import RunWriter
from gymc.training.curriculum import Curriculum, Guesses, SftOrder, TaskQueue
from gymc.training.gating import Gating
from gymc.training.grpo import rl_step
from gymc.training.schedule import Stage, stages
from gymc.training.sft import sft_step
from gymc.training.trainer import Trainer
from gymc.types.episode import Episode

# Time for one task, in units of one gate task. They only shape the estimate of the time left.
SFT_COST = 2.0
RL_COST = 8.0
SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Loop:
    def __init__(self, trainer: Trainer, writer: RunWriter, gym: GymFolder, progress: Progress) -> None:
        self.trainer, self.writer, self.progress = trainer, writer, progress
        self.config = config = trainer.config
        self.gating = Gating(gym, trainer.env.gym, config, writer, progress)
        tasks = Curriculum.of(gym, config).trained
        self.sft_order, self.queue = SftOrder.of(tasks, config), TaskQueue(tasks, config)
        self.queue.record(episode for episode in read_ledger(writer.ledger.path) if episode.phase == "train")
        self.guesses = (
            Guesses(trainer.env.gym, tasks, gym.rules(), config.seed) if config.warmup_on == "format" else None
        )
        self.symptoms, self.interrupts = Symptoms(config), Interrupts(progress)
        self.left = stages(config)[len(writer.manifest.checkpoints) :]
        self.work_done, self.work = 0.0, sum(map(self._cost, self.left))

    def run(self) -> None:
        stopped = bool(self.left) and self.gating.has_stopped()
        with self.interrupts.deferred():
            for stage in [] if stopped else self.left:
                (self._sft if stage.phase == "warmup" else self._rl)(stage)
                stopped = self.gating.run(stage, self.trainer.policy(), self._advance)
                self.writer.checkpoint(stage)
                self.interrupts.deliver()
                if stopped:
                    break
            self.writer.finish(stopped=stopped)

    def _sft(self, stage: Stage) -> None:
        if self.writer.manifest.warmup_from:
            self.writer.load_warm_start()
            return
        for step in self.writer.steps_left(stage):
            tasks = self.sft_order.at(step)
            scripts = [self.guesses.script(task, step) for task in tasks] if self.guesses else []
            self._record(self.trainer.on_every_rank(sft_step, step, tasks, scripts))
            self._advance("Warm-up", step, len(stage.steps), SFT_COST * self.config.warmup_tasks)
        # Adam's moments are of another loss, and would only bend the first RL steps.
        self.trainer.on_every_rank(Trainer.reset_optimizer)

    def _rl(self, stage: Stage) -> None:
        for step in self.writer.steps_left(stage):
            episodes, metrics = self.trainer.on_every_rank(rl_step, step, *self.queue.draw())
            self.queue.record(episodes)
            self._record(metrics, episodes)
            for warning in self.symptoms.after(metrics, episodes):
                self.progress.note(warning)
            self._advance("RL", step, self.config.steps, RL_COST * self.config.groups)

    def _record(self, metrics: StepMetrics, episodes: Sequence[Episode] = ()) -> None:
        self.writer.add_step(metrics, episodes)
        if metrics.out_of_memory:
            self.progress.note(f"Memory ran out in step {metrics.step}, so the run goes on with smaller batches.")

    def _advance(self, label: str, done: int, total: int, cost: float = 1.0) -> None:
        """Called after each step and each episode of a gate, when the weights are whole and may be saved."""
        self.work_done += cost
        self.progress.update(OVERALL, min(self.work_done, self.work), self.work)
        self.progress.update(label, done, total)
        if self.interrupts.pending or self.writer.minutes_unsaved >= self.config.save_minutes:
            self.writer.save()
            self.interrupts.deliver()

    def _cost(self, stage: Stage) -> float:
        sft = 0 if self.writer.manifest.warmup_from else SFT_COST * self.config.warmup_tasks
        each = sft if stage.phase == "warmup" else RL_COST * self.config.groups
        return each * len(self.writer.steps_left(stage)) + self.gating.episodes_at(stage)


class Interrupts:
    """Defers Ctrl-C and SIGTERM until the run can be saved."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._received: int | None = None

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """Only the main thread gets signals, and one that the process was told to ignore stays ignored."""
        main = threading.current_thread() is threading.main_thread()
        wanted = [number for number in SIGNALS if main and signal.getsignal(number) not in (signal.SIG_IGN, None)]
        before = {number: signal.signal(number, self._receive) for number in wanted}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _receive(self, number: int, _: FrameType | None) -> None:
        if self._received is not None and number == signal.SIGINT:
            raise KeyboardInterrupt
        self._received = number
        try:
            self._progress.note("Saving when this step is done. Ctrl-C again stops at once.")
        except RuntimeError:  # The signal came in the middle of another write to the terminal.
            return

    @property
    def pending(self) -> bool:
        return self._received is not None

    def deliver(self) -> None:
        """End the process as the signal would have: KeyboardInterrupt, or the exit status of SIGTERM."""
        if self._received == signal.SIGINT:
            raise KeyboardInterrupt
        if self._received is not None:
            raise SystemExit(128 + self._received)
