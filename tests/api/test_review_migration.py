import json
import shutil

import gymc
from gymc.store.reviews import read_reviews, record_review


def counts(gym):
    return json.loads((gym.path / "audit.json").read_text("utf-8"))["reviews"]


def test_a_released_gym_rebuilds_with_its_correction_and_its_reviews(released):
    old = gymc.GymFolder(released / "corrected")
    written = (old.path / "rules.yaml").read_bytes()
    gym = gymc.build(released / "boat-club.md", old.path)
    speeds = {t.facts: t.answer["verdict"] for t in gym.tasks_by_id.values() if t.origin == "edited" and t.twin}
    assert (speeds["act_1 = 8 knots",], speeds["act_1 = 8.1 knots",]) == ("complies", "violates")
    assert not any("Rule 4" in task.applicable_rules for task in gym.tasks_by_id.values())
    assert [counts(gym)[key] for key in ("rejected_rules", "rejected_tasks", "stale")] == [1, 1, 0]
    assert (gym.path / "rules.yaml").read_bytes() == written
    assert gymc.verify(gym) is None


def test_a_rejected_case_stays_rejected_in_new_words_though_only_its_hash_was_left(released):
    old = gymc.GymFolder(released / "corrected")
    told = [task for task in old.tasks_by_id.values() if task.family == "verdict" and task.origin == "built-in"]
    cases = {
        (t.norm, t.facts): t for t in told if all(f.endswith(("true", "false")) for f in t.facts) and not t.facts[1:]
    }
    for task in cases.values():
        record_review(old.path, task, "rejected")
    # A folder of that release which holds the reviews, and none of the tasks that they are about.
    shutil.move(old.path / "reviews.json", released)
    new = gymc.build(released / "boat-club.md", released / "new")
    manifest = json.loads((new.path / "gym.json").read_text()) | {"gymc_version": "0.2.0"}
    (new.path / "gym.json").write_text(json.dumps(manifest))
    shutil.move(released / "reviews.json", new.path)
    offered = new.tasks_by_id
    gymc.build(released / "boat-club.md", new.path)
    moved = [offered.get(entry.id) for entry in read_reviews(new.path).entries if entry.kind == "task"]
    assert len(cases) > 10
    assert {(task.norm, task.facts) for task in moved if task} >= cases.keys()


def test_a_rule_inserted_in_a_spec_leaves_the_reviews_of_later_rules(tmp_path):
    spec = tmp_path / "yard.yaml"
    head = "variables: {gate: the gate is shut, lamp: the lamp is lit, dog: the dog is tied, bell: the bell rings}\n"
    spec.write_text(head + "rules: [{must: gate}, {must: lamp}, {must: dog}]")
    gym = gymc.build(spec, tmp_path / "gym")
    record_review(gym.path, gym.rules()[1], "rejected")
    record_review(gym.path, gym.rules()[2], "approved")
    spec.write_text(head + "rules: [{must not: bell}, {must: gate}, {must: lamp}, {must: dog}]")
    gym = gymc.build(spec, gym.path)
    assert [(e.id, e.decision) for e in read_reviews(gym.path).entries] == [
        ("Rule 3", "rejected"),
        ("Rule 4", "approved"),
    ]
    assert {task.cluster for task in gym.tasks_by_id.values()} == {"Rule 1", "Rule 2", "Rule 4"}
