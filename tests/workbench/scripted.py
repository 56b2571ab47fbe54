"""A run with the real gym, scorers, ledger and gates, whose policy is a script. It needs no model."""

import math

from gymc.config import TrainConfig
from gymc.evalgates.gates import Gatekeeper
from gymc.evalgates.ledger import Ledger
from gymc.evalgates.task_sets import TaskSets
from gymc.gyms.episodes import Occasion, play
from gymc.gyms.kinds import open_gym
from gymc.seeds import random_for
from gymc.store.files import append_lines, json_line, json_text, sha256, write_text
from gymc.store.manifests import BaseModelRecord, Checkpoint, RunManifest
from gymc.store.metrics import StepMetrics, episode_metrics
from gymc.store.run_folder import LEDGER, METRICS, RunFolder, gate_file
from gymc.training.folders import create_run, update_manifest
from gymc.types.episode import Reply
from gymc.types.gate import Look

MARKUP = "<img src=x onerror=window.ran=1><script>window.ran=1</script>"


class ScriptedRun:
    """Its policy gives the gym's demonstration with the chance `skill`, and otherwise says `wrong(task, rng)`."""

    def __init__(self, path, gym, wrong=None, **settings):
        self.path, self.gym, self.config = path, gym, TrainConfig(warmup_steps=0, **settings)
        self.wrong = wrong or (lambda task, rng: [Reply(text=rng.choice(task.choices or ["no idea"]), tokens=2)])
        model = BaseModelRecord(name="a script", revision=None, fingerprint=None)
        machine = {"device": "cpu", "dtype": "float32", "versions": {}, "gymc_version": "0"}
        manifest = RunManifest(status="unfinished", model=model, gym_sha256=gym.manifest.sha256, **machine)
        create_run(path, gym, self.config, manifest)
        self.played, self.sets = open_gym(gym), TaskSets(gym)
        self.ledger, self.history, self.steps = Ledger(path / LEDGER), {}, 0
        self.keeper = Gatekeeper(self.played, self.sets.by_id, gym.rules(), self.config, "step-0")
        self.train, self.scored = gym.tasks("train"), {}

    def _episode(self, task, skill, occasion, sample, rng):
        right = rng.random() < skill
        replies = [Reply(text=text, tokens=8) for text in self.played.demonstration(task)] if right else None
        key = task.task_id, *(replies or self.wrong(task, rng))
        if key not in self.scored:  # A long run repeats itself, and scoring would be most of its time.
            self.scored[key] = play(self.played, task, key[1:], occasion)
        return self.scored[key].model_copy(update=vars(occasion) | {"sample": sample})

    def step(self, skill):
        self.steps += 1
        rng, occasion = random_for(self.config.seed, self.steps), Occasion("train", self.steps, "train")
        tasks, samples = rng.sample(self.train, self.config.groups), range(self.config.samples)
        groups = [[self._episode(t, skill, occasion, n, rng) for n in samples] for t in tasks]
        episodes = [episode for group in groups for episode in group]
        optimiser = {"loss": math.exp(-skill), "grad_norm": 1, "learning_rate": self.config.learning_rate, "seconds": 1}
        metrics = StepMetrics(phase="train", step=self.steps, **optimiser, **episode_metrics(groups))
        self.ledger.append(episodes)
        append_lines(self.path / METRICS, [json_line(metrics.model_dump())])
        return metrics, episodes

    def gate(self, skill, splits=None):
        name, final = f"step-{self.steps}", self.steps == self.config.steps
        look = Look() if final else Look(final=False, interims=self.config.steps // self.config.gate_every + 1)
        asked = self.sets.of_a_run(self.config.gate_tasks)
        splits = [split for split in splits or asked if split in asked]
        for split in splits:
            occasion, rng = Occasion("gate", self.steps, split, name), random_for(self.config.seed, name, split)
            self.history[name, split] = [self._episode(task, skill, occasion, 0, rng) for task in asked[split]]
            self.ledger.append(self.history[name, split])
        for split in splits:
            write_text(
                self.path / gate_file(name, split), json_text(self.keeper.judge(self.history, name, split, look))
            )
        sizes = {f"{file.partition('.')[0]}_bytes": (self.path / file).stat().st_size for file in (LEDGER, METRICS)}
        mark = Checkpoint(name=name, step=self.steps, ledger_head=self.ledger.head, seconds=self.steps, **sizes)
        manifest, files = RunFolder(self.path).manifest, [gate_file(name, split) for split in splits]
        update_manifest(
            self.path,
            manifest,
            status="finished" if final else "unfinished",
            checkpoints=(*manifest.checkpoints, mark),
            files=manifest.files | {file: sha256(self.path / file) for file in files},
        )

    def finish(self, start, end):
        """From the first gate to the last, with a skill that goes from `start` to `end`."""
        self.gate(start)
        for step in range(1, self.config.steps + 1):
            self.step(skill := start + (end - start) * step / self.config.steps)
            if step == self.config.steps:
                self.gate(skill)
            elif step % self.config.gate_every == 0:
                self.gate(skill, ["holdout"])
        return RunFolder(self.path)
