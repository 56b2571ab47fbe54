import re
import shutil
from pathlib import Path

import pytest

import gymc
from gymc.gyms.episodes import Occasion, play
from gymc.gyms.kinds import open_gym
from gymc.store import user_code

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/higher_or_lower.py"
SUMS = """
class Sums:
    def task(self, rng):
        a, b = rng.randrange(100, 120), rng.randrange(100, 110)
        return f"{a} + {b}?", {"sum": a + b}
    def score(self, answer, replies):
        return float(replies[-1].strip() == str(answer["sum"]))
    def demonstration(self, answer):
        return str(answer["sum"])
"""


class Halving:
    """Plays from the conversation alone, and asks the tool for each guess."""

    def reply(self, prompts):
        for index, messages in enumerate(prompts):
            low, high = map(int, re.search(r"from (\d+) to (\d+)", messages[1].content).groups())
            for guess, told in zip(messages[4::4], messages[5::4], strict=True):
                low, high = (
                    (int(guess.content) + 1, high) if "Higher" in told.content else (low, int(guess.content) - 1)
                )
            result = re.fullmatch(r"<tool_response>(\d+)</tool_response>", messages[-1].content)
            yield index, gymc.Reply(text=result[1] if result else f"<tool_call>midpoint({low}, {high})</tool_call>")


def test_the_example_in_the_docs_is_built_audited_and_evaluated(here):
    assert EXAMPLE.read_text() in (ROOT / "docs/agents.md").read_text()
    gym = gymc.build(EXAMPLE, config=gymc.BuildConfig(tasks=200))
    assert (gym.path, gym.manifest.title) == (Path("gyms/higher_or_lower"), "Higher or lower")
    assert "lists-every-number" in (gym.path / "audit.json").read_text()
    assert not any(str(ROOT) in file.read_text() for file in gym.path.rglob("*") if file.is_file())
    assert gymc.verify(gym) is None
    result = gymc.evaluate(gym, model=Halving()).result
    assert (result.overall.reward.mean, result.passed) == (1, True)


def test_a_gym_is_found_by_class_and_by_entry_point_and_gives_all_the_tasks_it_has(here, monkeypatch):
    (here / "sums_gym.py").write_text(SUMS)
    (here / "sums-1.dist-info").mkdir()
    (here / "sums-1.dist-info/METADATA").write_text("Name: sums\nVersion: 1\n")
    (here / "sums-1.dist-info/entry_points.txt").write_text("[gymc.gyms]\nsums = sums_gym:Sums\n")
    monkeypatch.syspath_prepend(here)
    for source in ("sums_gym.py:Sums", "sums_gym:Sums", "sums"):
        assert gymc.build(source).manifest.counts.splits == {"train": 150, "holdout": 50, "transfer": 0}


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("class Sums:", "class Sums", "line 2"),
        ("def task", "def puzzle", "has 0 classes"),
        ("def score", "def mark", "no method score"),
        (', {"sum": a + b}', "", "must return a prompt and a dict"),
        ('{"sum": a + b}', '{"sum": {a + b}}', "not JSON"),
        ('{"sum": a + b}', '{"sum": a + b, str(a): 1}', "different keys"),
        ("rng.randrange(100, 120)", "__import__('random').random()", "Draw from its `rng` alone"),
        ("rng.randrange(100, 120)", "1 / 0", "task raised ZeroDivisionError"),
        ("rng.randrange(100, 120)", "100", "only 10 different tasks"),
        ("class Sums:", "class Sums:\n    tools = (lambda x: x,)", "cannot be a tool"),
    ],
)
def test_a_faulty_gym_gets_one_clear_line(here, old, new, complaint):
    (here / "sums.py").write_text(SUMS.replace(old, new))
    with pytest.raises(gymc.InputError, match=complaint):
        gymc.build("sums.py", config=gymc.BuildConfig(tasks=40))


def test_a_reward_that_can_be_gamed_fails_the_build(here):
    (here / "sums.py").write_text(SUMS.replace('replies[-1].strip() == str(answer["sum"])', "len(replies[-1]) > 1"))
    with pytest.raises(gymc.GymcError, match=r"echo|hedge|stuffing"):
        gymc.build("sums.py")


def test_a_score_that_raises_is_an_error_and_not_0(here):
    (here / "sums.py").write_text(SUMS.replace("return float(", "1 / (replies != ['boom'])\n        return float("))
    gym = gymc.build("sums.py")
    episode = play(open_gym(gym), gym.tasks("train")[0], [gymc.Reply(text="boom")], Occasion("train", 1, "train"))
    assert episode.reward is None
    assert "ZeroDivisionError" in episode.error


def test_a_strangers_gym_runs_no_code_that_lies_in_it(here, monkeypatch):
    (here / "sums.py").write_text(SUMS)
    gym = gymc.build("sums.py")
    shutil.copy("sums.py", gym.path)
    monkeypatch.setenv("XDG_STATE_HOME", str(here / "another-user"))
    monkeypatch.setattr(user_code, "_named", {})
    with pytest.raises(gymc.InputError, match="runs none that you have not named"):
        open_gym(gym)
