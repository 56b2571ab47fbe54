import shutil
from pathlib import Path

import pytest
from hypothesis import settings

import gymc

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_state(tmp_path_factory):
    """Keeps the tests out of the user's own record of model folders."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def part_107():
    path = ROOT.parent / "shared/rulebooks/faa-14cfr107/source.pdf"
    if not path.exists():
        pytest.skip("../shared is absent, and Part 107 with it")
    return path


@pytest.fixture(scope="session")
def example():
    return ROOT / "examples/boat-club.pdf"


@pytest.fixture(scope="session")
def gym(example, tmp_path_factory):
    """The example's gym. Tests that change it work on a copy."""
    return gymc.build(example, tmp_path_factory.mktemp("built") / "boat-club")


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    from tests import tiny

    return tiny.save(tmp_path_factory.mktemp("models") / "tiny-llama")


@pytest.fixture(scope="session")
def recipe(tiny_model):
    """Enough warm-up for the tiny model to get some answers right, so that RL has groups to learn from."""
    return gymc.TrainConfig(
        model=str(tiny_model),
        device="cpu",
        dtype="float32",
        warmup_steps=50,
        warmup_learning_rate=2e-2,
        steps=4,
        gate_every=2,
        gate_tasks=16,
    )


@pytest.fixture(scope="session")
def finished(gym, recipe, tmp_path_factory):
    """A run of the tiny model. Tests that change it work on a copy."""
    return gymc.train(gym, tmp_path_factory.mktemp("runs") / "run", recipe)


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def released(tmp_path):
    """What release 0.2.0 wrote: the folders `corrected` (from `boat-club.md`), `spec`, `run` and `evaluation`."""
    shutil.unpack_archive(ROOT / "tests/store/release_0_2_0.tar.xz", tmp_path, filter="data")
    return tmp_path / "release_0_2_0"
