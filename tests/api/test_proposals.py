import json
import re

import pytest

import gymc
from tests.folders import contents
from tests.serving import Raw, proxy, server_url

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
FLEECE = {
    "subject": "a shearer",
    "act": {
        "quote": "frobnicate the fleece",
        "affirmed": "A shearer frobnicates the fleece.",
        "denied": "A shearer does not frobnicate the fleece.",
    },
    "conditions": [{"quote": "the wool is wet", "affirmed": "The wool is wet.", "denied": "The wool is not wet."}],
    "exceptions": [
        {"quote": "the buyer is waiting", "affirmed": "The buyer is waiting.", "denied": "The buyer is not waiting."}
    ],
}


def able(request):
    """What a capable model would say. None on the hive, which leaves that to the server behind the proxy."""
    prompt = request["messages"][0]["content"]
    if prompt.startswith("Reword"):
        sentences = json.loads(prompt[prompt.index("{") :])["sentences"]
        return json.dumps(
            {"sentences": [re.sub(r"^A ", "The ", each).replace("does not", "doesn't") for each in sentences]}
        )
    return json.dumps(FLEECE) if "frobnicate" in prompt else None


def able_or_broken(request):
    return able(request) or '{"subject": '


@pytest.fixture
def source(tmp_path):
    (tmp_path / "yard.md").write_text(BOOK)
    return tmp_path / "yard.md"


def build(source, name="gym", **settings):
    return gymc.build(source, source.with_name(name), gymc.BuildConfig(reword_share=0.5, **settings))


def audit(gym):
    return json.loads((gym.path / "audit.json").read_text("utf-8"))


def test_a_real_server_proposes_and_the_gym_rebuilds_without_it(source, monkeypatch):
    monkeypatch.setenv("YARD_KEY", "sk-secret-of-the-yard")
    monkeypatch.setattr("gymc.compiler.authoring.replies.MOST_TOKENS", 16)
    with proxy(server_url(), replace=able) as served:
        gym = build(source, endpoint=served.url, endpoint_key_variable="YARD_KEY")
    assert served.headers[-1]["authorization"] == "Bearer sk-secret-of-the-yard"
    counts = audit(gym)["proposals"]
    assert (counts["norms"]["accepted"], sum(counts["norms"].values())) == (1, 2)
    assert counts["rewordings"]["accepted"] > 0

    fleece = [task for task in gym.tasks_by_id.values() if task.family == "verdict" and task.cluster == "Rule 2"]
    assert {task.answer["verdict"] for task in fleece} == {"complies", "violates", "undetermined"}
    for task in fleece:
        breach = set(task.facts) == {"condition_1 = true", "act_1 = false", "exception_1 = false"}
        assert (task.answer["verdict"] == "violates", task.origin.startswith("model-proposed")) == (breach, True)
    assert sum(count for origin, count in audit(gym)["origins"].items() if "proposed" in origin) == len(fleece)

    first = contents(gym.path)
    assert not any(re.search(rb"sk-secret|YARD_KEY|127\.0\.0\.1|/tmp/", data) for data in first.values())
    assert contents(build(source).path) == first
    assert sorted(path.name for path in source.parent.iterdir()) == ["gym", "yard.md"]
    assert gymc.verify(gym) is None


def test_an_interrupted_build_asks_only_for_what_it_lacks(source):
    def failing(request):
        return Raw(400, "no") if request["messages"][0]["content"].startswith("Reword") else able_or_broken(request)

    with proxy(replace=failing) as served, pytest.raises(gymc.GymcError, match="run the same command to go on"):
        build(source, endpoint=served.url)
    with source.with_name(".gym.proposals.jsonl").open("a") as journal:
        journal.write('{"request": "cut sh')
    with proxy(replace=able_or_broken) as served:
        resumed = build(source, endpoint=served.url)
        assert served.requests
        assert all(request["messages"][0]["content"].startswith("Reword") for request in served.requests)
        assert contents(build(source, "fresh", endpoint=served.url).path) == contents(resumed.path)
    assert audit(resumed)["proposals"]["norms"] == {"accepted": 1, "not valid JSON": 1}


def test_a_correction_and_the_proposals_live_side_by_side(source):
    spec = build(source).path / "rules.yaml"
    spec.write_text(spec.read_text().replace("closes the gate", "shuts the gate"))
    with proxy(replace=able_or_broken) as served:
        gym = build(source, endpoint=served.url)
    origins = {task.cluster: task.origin.partition(",")[0] for task in gym.tasks_by_id.values() if task.norm}
    assert (origins["Rule 1"], origins["Rule 2"]) == ("edited", "model-proposed")
    first = contents(gym.path)
    assert contents(build(source).path) == first
