"""Compile a rulebook into a reinforcement-learning gym, train a model in it, and report what it learned.

The names here are the public API. Every submodule is private and may change.
"""

from gymc.api.build import build
from gymc.api.evaluate import Evaluation, evaluate
from gymc.api.score import score_file
from gymc.api.train import run, train
from gymc.api.verify import verify
from gymc.config import BuildConfig, Config, TrainConfig, load_config
from gymc.errors import GymcError, InputError
from gymc.policies.policy import Policy
from gymc.progress import Progress
from gymc.scorers.registry import score
from gymc.store.gym_folder import GymFolder
from gymc.store.run_folder import RunFolder
from gymc.types.episode import Episode, Reply
from gymc.types.gate import GateResult
from gymc.types.norm import Norm
from gymc.types.rule import Rule, Span
from gymc.types.score import Score
from gymc.types.task import Message, Task
from gymc.version import __version__

__all__ = [
    "BuildConfig",
    "Config",
    "Episode",
    "Evaluation",
    "GateResult",
    "GymFolder",
    "GymcError",
    "InputError",
    "Message",
    "Norm",
    "Policy",
    "Progress",
    "Reply",
    "Rule",
    "RunFolder",
    "Score",
    "Span",
    "Task",
    "TrainConfig",
    "__version__",
    "build",
    "evaluate",
    "load_config",
    "run",
    "score",
    "score_file",
    "train",
    "verify",
]
