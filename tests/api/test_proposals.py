import json
import shutil
from pathlib import Path

import pytest

import gymc
from tests.folders import contents

# The extractor does not know the invented verbs, and skips their sentences.
BOOK = """# Rules of the yard

## Rule 1 Gates
A guest must close the gate.

## Rule 2 Fleeces
If the wool is wet, a shearer must frobnicate the fleece unless the buyer is waiting.

## Rule 3 Hives
A keeper must not zorbulate the hive.

## Rule 4 Goats
A guest must not feed the goat unless the keeper is watching.
"""
STORED = Path(__file__).with_name("proposals_0_2_0.jsonl")
"""What release 0.2.0 stored for this book: a norm for the fleece, broken JSON for the hive, and rewordings."""


@pytest.fixture
def source(tmp_path):
    (tmp_path / "yard.md").write_text(BOOK)
    return tmp_path / "yard.md"


def build(source):
    return gymc.build(source, source.with_name("gym"), gymc.BuildConfig(reword_share=0.5))


def audit(gym):
    return json.loads((gym.path / "audit.json").read_text("utf-8"))


def test_stored_proposals_give_their_norms(source):
    shutil.copy(STORED, build(source).path / "proposals.jsonl")
    gym = build(source)
    counts = audit(gym)["proposals"]
    assert counts["norms"] == {"accepted": 1, "not valid JSON": 1}
    assert audit(gym)["warnings"][-1].startswith("5 stored rewordings")

    fleece = [task for task in gym.tasks_by_id.values() if task.family == "verdict" and task.cluster == "Rule 2"]
    assert {task.answer["verdict"] for task in fleece} == {"complies", "violates", "undetermined"}
    for task in (task for task in fleece if not task.amended):
        breach = set(task.facts) == {"condition_1 = true", "act_1 = false", "exception_1 = false"}
        assert (task.answer["verdict"] == "violates", task.origin.startswith("model-proposed")) == (breach, True)
    assert sum(count for origin, count in audit(gym)["origins"].items() if "proposed" in origin) == len(fleece)

    first = contents(gym.path)
    assert contents(build(source).path) == first
    assert sorted(path.name for path in source.parent.iterdir()) == ["gym", "yard.md"]
    assert gymc.verify(gym) is None


def test_a_correction_and_the_proposals_live_side_by_side(source):
    shutil.copy(STORED, build(source).path / "proposals.jsonl")
    spec = build(source).path / "rules.yaml"
    spec.write_text(spec.read_text().replace("closes the gate", "shuts the gate"))
    gym = build(source)
    origins = {task.cluster: task.origin.partition(",")[0] for task in gym.tasks_by_id.values() if task.norm}
    assert (origins["Rule 1"], origins["Rule 2"]) == ("edited", "model-proposed")
    first = contents(gym.path)
    assert contents(build(source).path) == first
