"""Compile a rulebook into a reinforcement-learning gym, train a model in it, and report what it learned.

The names here are the public API. Every submodule is private and may change.
"""

from gymc.api.build import build
from gymc.api.card import card
from gymc.api.compare import compare
from gymc.api.evaluate import Evaluation, evaluate
from gymc.api.export import Export, export
from gymc.api.merge import merge
from gymc.api.play import start_episode
from gymc.api.publish import Publication, publish
from gymc.api.score import ScoredRow, score_file, score_rows
from gymc.api.sweep import Sweep, sweep
from gymc.api.train import run, train
from gymc.api.verify import PartlyVerified, Verification, verification, verify
from gymc.api.view import view
from gymc.attacks.stored_audit import audit
from gymc.config import BuildConfig, Config, TrainConfig, load_config
from gymc.endpoints.client import Endpoint
from gymc.errors import GymcError, InputError, ScorerError
from gymc.evalgates.comparison import Comparison
from gymc.gyms.agent_program import AgentProgram
from gymc.policies.policy import Policy
from gymc.progress import Progress
from gymc.scorers.registry import score
from gymc.scorers.user_scorers import register_scorer
from gymc.store.gym_folder import GymFolder
from gymc.store.reviews import record_review
from gymc.store.run_folder import RunFolder
from gymc.trackers.tensorboard import TensorBoardTracker
from gymc.trackers.wandb import WandbTracker
from gymc.training.tracking import Tracker
from gymc.types.episode import Episode, Reply
from gymc.types.gate import GateResult
from gymc.types.norm import Norm
from gymc.types.rewards import RewardAudit
from gymc.types.rule import Rule, Span
from gymc.types.score import Score
from gymc.types.task import Message, Task
from gymc.version import __version__
from gymc.workbench.server import Workbench

__all__ = [
    "AgentProgram",
    "BuildConfig",
    "Comparison",
    "Config",
    "Endpoint",
    "Episode",
    "Evaluation",
    "Export",
    "GateResult",
    "GymFolder",
    "GymcError",
    "InputError",
    "Message",
    "Norm",
    "PartlyVerified",
    "Policy",
    "Progress",
    "Publication",
    "Reply",
    "RewardAudit",
    "Rule",
    "RunFolder",
    "Score",
    "ScoredRow",
    "ScorerError",
    "Span",
    "Sweep",
    "Task",
    "TensorBoardTracker",
    "Tracker",
    "TrainConfig",
    "Verification",
    "WandbTracker",
    "Workbench",
    "__version__",
    "audit",
    "build",
    "card",
    "compare",
    "evaluate",
    "export",
    "load_config",
    "merge",
    "publish",
    "record_review",
    "register_scorer",
    "run",
    "score",
    "score_file",
    "score_rows",
    "start_episode",
    "sweep",
    "train",
    "verification",
    "verify",
    "view",
]
