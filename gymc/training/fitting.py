"""Fit a recipe to its gym and its model, before anything is written."""

from __future__ import annotations

import heapq
from collections.abc import Sequence

from gymc.config import TrainConfig, given
from gymc.errors import InputError
from gymc.gyms.kinds import open_gym
from gymc.gyms.protocol import Gym
from gymc.policies.local.model import LocalModel
from gymc.policies.local.prompting import Prompting
from gymc.progress import Progress
from gymc.store.gym_folder import GymFolder
from gymc.training.curriculum import Curriculum
from gymc.training.presets import for_gym, reasons_by_default
from gymc.training.rollouts import TokenEnv
from gymc.training.sft import worked
from gymc.types.task import Task

MEASURED = 32
"""Tasks of each kind that are tokenized: the longest by their text, and some from all over."""


def prompting_of(folder: GymFolder, gym: Gym, config: TrainConfig) -> Prompting:
    """How a run with this config shows a conversation to its model, in training and at its gates."""
    examples = Curriculum.of(folder, config).examples(gym) if config.shots else ()
    return Prompting(examples, config.keep_thinking, config.context_tokens, config.thinking)


def fit(
    config: TrainConfig, asked: TrainConfig, folder: GymFolder, model: LocalModel, progress: Progress
) -> TrainConfig:
    """Fill the settings that were not `asked` for from the gym. Refuses prompts that leave no room for a reply."""
    gym = open_gym(folder, harness=config.harness)
    env = TokenEnv(gym, model.chat, prompting_of(folder, gym, config))
    tasks, parameters = folder.tasks("train"), model.network.num_parameters()
    has_reasoning = any(task.reasoning for task in tasks)
    if config.warmup_on == "reasoning" and (config.harness or not has_reasoning):
        cause = "an agent answers by tool calls" if config.harness else "no train task has worked reasoning"
        raise InputError(f"--warmup-on reasoning: {cause}. Use --warmup-on answers.")
    if has_reasoning and "warmup_on" not in given(asked) and reasons_by_default(config, parameters):
        config = config.model_copy(update={"warmup_on": "reasoning"})
    longest = _longest_reply(env, tasks, config)
    suited = for_gym(config, folder.manifest.kind, parameters, longest)
    config = config.model_copy(update={name: value for name, value in suited.items() if name not in given(asked)})
    if longest > config.max_new_tokens:
        progress.note(f"Some references need {longest} tokens, so --max-new-tokens will cut right answers off.")
    wordiest = heapq.nlargest(MEASURED, folder.tasks_by_id.values(), lambda t: sum(len(m.content) for m in t.prompt))
    opening = max(map(env.opening, wordiest), key=len)
    if env.prompting.room(model.chat, opening, config.max_new_tokens) < config.max_new_tokens:
        raise InputError(
            f"A prompt of {len(opening)} tokens and an answer of {config.max_new_tokens} exceed the context of "
            f"{env.prompting.most_tokens(model.chat)}. Use a longer context, or lower --max-new-tokens or --shots."
        )
    if config.loss == "clipped" and config.updates == 1 and not config.vllm_url:
        progress.note("With one update a step no ratio strays from 1, so nothing is clipped. Give --updates 2 or more.")
    return config


def _longest_reply(env: TokenEnv, tasks: Sequence[Task], config: TrainConfig) -> int:
    wordiest = heapq.nlargest(MEASURED, tasks, lambda task: len((worked(task, config) or [task.reference_response])[0]))
    measured = [*wordiest, *tasks[:: max(1, len(tasks) // MEASURED)]]
    replies = (text for task in measured for text in worked(task, config) or env.gym.demonstration(task))
    return max((len(env.chat.answer(text)) for text in replies), default=0)
