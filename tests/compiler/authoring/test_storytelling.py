"""Stories through batch files, with replies that are written here."""

import json
import re
import shutil

import pytest

import gymc
from gymc.compiler.authoring.author import Author, Authoring
from gymc.compiler.pipeline import compile_rulebook, understand
from gymc.endpoints.structured.batch_files import BatchFolder
from gymc.endpoints.structured.json_client import JsonClient
from gymc.errors import InputError, RepliesAwaited
from gymc.evaluation.asking import look_up
from gymc.scorers.registry import score
from gymc.training.curriculum import Curriculum, twin_sets
from gymc.training.sft import worked
from tests.compiler.rules.loading import entries
from tests.provisions import rulebook

SPEC = """
variables:
  speed: {unit: knots, min: 1, max: 20, step: 1, says: "the boat travels at {}"}
  dog: a dog is on the pontoon
  lead: {says: the dog is on a lead, only if: dog}
  nights: {counts: night, min: 2, max: 20, says: "the boat stays for {}"}
rules:
  - {text: No boat may go faster than 8 knots inside the harbour wall., must not: speed > 8 knots}
  - {text: A dog on the pontoon must be kept on a lead., when: dog, must: lead}
  - {text: A berth costs $15 a night., amount: fee, is: nights * $15, question: What does the stay cost?}
"""
STORIES = {
    "faster": (
        "{man} brought the launch in past the lighthouse. {*} Was that fine?",
        ["The log read {a}.", "Gulls followed us."],
        "How fast was it going?",
    ),
    "dog": (
        "{woman} walked her terrier out to the boat. {*} All right?",
        ["She held his leash.", "He ran ahead loose.", "He barked at the swans."],
        "Was he leashed?",
    ),
    "berth": ("We are with {man} at the marina. {*} What do I owe?", ["We stay {a} nights."], "How long?"),
}


def narrate(data, stories=STORIES):
    text, versions, ask = next(story for word, story in stories.items() if word in data["passage"])
    settings = ("On Monday", "At Easter", "Late in June")[: len(data["sets"])]
    return {"stories": [{"text": text and f"{when}: {text}", "versions": versions, "ask": ask} for when in settings]}


def read(data):
    def value(fact, story):
        if "<" in fact:
            return next(iter(re.findall(r"\d+", story)), "open")
        return "yes" if "pontoon" in fact or "leash" in story else "no" if "loose" in story else "open"

    rows = [[value(fact, story) for fact in data["facts"]] for story in data["stories"]]
    return {"readings": [{"values": values, "fault": "none"} for values in rows]}


def answer_batches(folder, narrator=narrate, reader=read):
    """Returns the data of each request."""
    asked = []
    for path in sorted(folder.glob("requests-*.jsonl")):
        lines = []
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            asked.append(data := json.loads(row["body"]["messages"][1]["content"]))
            content = json.dumps(narrator(data) if "sets" in data else reader(data))
            body = {"model": "teller", "choices": [{"message": {"content": content}, "finish_reason": "stop"}]}
            lines.append(json.dumps({"custom_id": row["custom_id"], "response": {"status_code": 200, "body": body}}))
        path.with_name(path.name.replace("requests", "replies")).write_text("\n".join(lines), "utf-8")
    return asked


def build(folder, out="gym", spec=SPEC, **settings):
    (folder / "harbour.yaml").write_text(spec, "utf-8")
    return gymc.build(folder / "harbour.yaml", folder / out, gymc.BuildConfig(transfer_share=0, **settings))


def told(folder, narrator=narrate, reader=read):
    for _ in range(2):
        with pytest.raises(RepliesAwaited):
            build(folder, batch=folder / "batch")
        asked = answer_batches(folder / "batch", narrator, reader)
    return build(folder, batch=folder / "batch"), asked


def stories(gym, word=""):
    tasks = gym.tasks_by_id.values()
    return [task for task in tasks if "story by teller" in task.origin and word in task.scenario and not task.amended]


def as_posed(task, verdict):
    plain = {"complies": "yes", "violates": "no", "undetermined": "unknown"}
    return verdict if task.family == "verdict" else plain[verdict]


def counts(gym):
    return json.loads((gym.path / "audit.json").read_text("utf-8"))["stories"]


@pytest.fixture(scope="module")
def harbour(tmp_path_factory):
    return told(tmp_path_factory.mktemp("harbour"))


def test_two_rounds_give_stories_whose_answers_follow_from_their_words(harbour):
    gym, _ = harbour
    knots = {"knots": 1, "km/h": 1 / 1.852}
    for task in stories(gym, "launch"):
        found = re.search(r"read ([\d.]+) (\S+)\.", task.scenario)
        expected = "undetermined" if not found else ("complies", "violates")[float(found[1]) * knots[found[2]] > 8]
        assert task.answer["text"] == as_posed(task, expected)
    for task in stories(gym, "terrier"):
        word = re.search("leash|loose|swans", task.scenario)[0]
        expected = {"leash": "complies", "loose": "violates", "swans": "undetermined"}[word]
        assert task.answer["text"] == as_posed(task, expected)
    for task in stories(gym, "marina"):
        assert task.answer["text"] == f"${15 * int(re.search(r'[0-9]+', task.scenario)[0])}"
    assert all(len(stories(gym, word)) > 9 for word in ("launch", "terrier", "marina"))
    assert "km/h" in " ".join(task.scenario for task in stories(gym, "launch"))
    assert all("story by" in t.origin for t in gym.tasks_by_id.values() if t.family in ("verdict", "question"))
    assert counts(gym) == {"accepted": 24}
    gymc.verify(gym.path)


def test_an_unknown_fact_goes_unsaid_and_the_reference_names_what_to_ask(harbour):
    tasks = stories(harbour[0], "Gulls")
    for task in tasks:
        opening = "undetermined: Rule 1" if task.family == "verdict" else "unknown"
        assert task.reference_response == f"{opening}\nTo ask: How fast was it going?"
    assert all(score(task, task.reference_response).reward == 1 for task in tasks)


def test_some_stories_of_a_duty_are_answered_yes_or_no_unless_the_mix_has_verdicts_alone(harbour, tmp_path):
    gym, _ = harbour
    assert {task.family for task in stories(gym, "launch") + stories(gym, "terrier")} == {"verdict", "question"}
    only = build(tmp_path, authored=gym.path / "authored", mix={"verdict": 1})
    assert len({task.scenario.partition(":")[0] for task in stories(only, "terrier")}) == 3


def test_a_mix_of_questions_alone_has_every_story_of_a_duty(harbour, tmp_path):
    only = build(tmp_path, authored=harbour[0].path / "authored", mix={"question": 1})
    assert {task.family for task in only.tasks_by_id.values()} == {"question"}
    assert len({task.story for task in stories(only, "terrier")}) == 3
    card = (only.path / "README.md").read_text("utf-8")
    assert "recall alone" not in card and "same case as a train story" in card and "May I, must I" in card


def test_a_training_step_has_one_of_each_version_of_a_story_and_teaches_the_answer_alone(harbour):
    tasks = list(harbour[0].tasks_by_id.values())
    sets = twin_sets(tasks)
    assert sorted(task.task_id for own in sets for task in own) == sorted(task.task_id for task in tasks)
    walks = [own for own in sets if "terrier" in own[0].scenario]
    assert len(walks) == 6 and sum(len(own) >= 3 for own in walks) >= 5  # Two variants may draw the same name.
    for own in walks:
        words = [re.search("leash|loose|swans", task.scenario)[0] for task in own if not task.amended]
        assert len(set(words)) == len(words)
        assert all(task.original in {each.task_id for each in own} for task in own if task.amended)
    for task in stories(harbour[0], "swans"):
        (taught,) = worked(task, gymc.TrainConfig())
        assert "To ask" not in taught and score(task, taught).reward == 1


def test_a_lifted_duty_makes_a_plain_no_into_yes(harbour, tmp_path):
    changed = [
        task
        for seed in range(4)
        for task in build(tmp_path, authored=harbour[0].path / "authored", seed=seed).tasks_by_id.values()
        if task.family == "question" and task.amended and "must" in task.amended
    ]
    assert changed
    for task in changed:
        is_fine = "need not" in task.amended or "loose" in task.scenario
        assert task.answer["text"] == ("yes" if is_fine else "no")
        assert task.reasoning.endswith(f"Answer: {task.answer['text']}")


def test_the_variants_of_a_story_share_a_split(harbour):
    splits = {}
    for name in ("train", "holdout"):
        for task in harbour[0].tasks(name):
            if "story by" in task.origin:
                splits.setdefault((task.norm, task.scenario.partition(":")[0]), set()).add(name)
    assert len(splits) == 9 and all(len(names) == 1 for names in splits.values())


def test_a_rule_with_one_case_has_stories_in_holdout_and_validation_parts_no_story(harbour, tmp_path):
    gym = build(tmp_path, authored=harbour[0].path / "authored", holdout_share=0.7)
    assert all(any("terrier" in task.scenario for task in gym.tasks(name)) for name in ("train", "holdout"))
    parts = Curriculum.of(harbour[0], gymc.TrainConfig(validation_share=0.5))
    aside = {task.story for task in parts.validation if task.story}
    assert aside and aside.isdisjoint(task.story for task in parts.trained)


def test_the_narrator_sees_no_answer_and_the_reader_no_rule_and_no_twins_together(harbour):
    gym, asked = harbour
    assert not re.search("complies|violates|undetermined", json.dumps(asked))
    readings = [data for data in asked if "stories" in data]
    assert readings and not re.search("harbour wall|kept on a lead|costs", json.dumps(readings))
    assert all(len({story.partition(":")[0] for story in data["stories"]}) == 3 for data in readings)
    for path in (gym.path.parent / "batch").glob("requests-*"):
        rows = map(json.loads, path.read_text("utf-8").splitlines())
        assert len({row["body"]["messages"][0]["content"] for row in rows}) == 1


def test_stored_stories_build_the_same_bytes_and_hold_no_rule_text(harbour, tmp_path):
    gym, _ = harbour
    again = build(tmp_path, authored=gym.path / "authored")
    assert again.manifest.files == gym.manifest.files
    assert "harbour wall" not in (gym.path / "authored/stories.jsonl").read_text("utf-8")


def test_a_retelling_keeps_the_ids(harbour, tmp_path):
    gym, _ = harbour
    path = shutil.copytree(gym.path / "authored", tmp_path / "edited") / "stories.jsonl"
    path.write_text(path.read_text("utf-8").replace("terrier", "spaniel"), "utf-8")
    retold = stories(build(tmp_path, authored=path.parent), "spaniel")
    assert {task.task_id for task in retold} == {task.task_id for task in stories(gym, "terrier")}


def test_a_changed_variable_puts_its_stories_out_of_date(harbour, tmp_path):
    spec = SPEC.replace("says: the dog is on a lead", "says: the dog is muzzled")
    gym = build(tmp_path, spec=spec, authored=harbour[0].path / "authored")
    assert not stories(gym, "terrier") and stories(gym, "launch")
    assert counts(gym) == {"accepted": 15, "its rule has changed": 9}
    assert any("muzzled" in task.scenario for task in gym.tasks_by_id.values())


def test_a_damaged_file_of_stories_names_its_line(harbour, tmp_path):
    path = shutil.copytree(harbour[0].path / "authored", tmp_path / "edited") / "stories.jsonl"
    path.write_text(path.read_text("utf-8") + '{"id": 3}\n', "utf-8")
    with pytest.raises(InputError, match=r"stories\.jsonl: line 10"):
        build(tmp_path, authored=path.parent)


@pytest.mark.parametrize(
    ("text", "versions", "reason"),
    [
        ("{man} was reckless. {*} Fine?", ["It did {a}.", "It rained."], "it has a word that judges"),
        ("{man} was in compliance. {*} Fine?", ["It did {a}.", "It rained."], "it has a word that judges"),
        ("Go faster than 8 knots inside? {*}", ["It did {a}.", "It rained."], "it copies the rule's words"),
        ("{man} came in. {*} Fine?", ["It did 9 knots.", "It rained."], "a slot is missing or unknown"),
        ("{man} came in at {a}. {*} Fine?", ["It was dry.", "It rained."], "a slot is missing or unknown"),
        ("{a.__class__} {*}", ["It did {a}.", "It rained."], "a slot is missing or unknown"),
        ("{man} came in. Fine?", ["It did {a}.", "It rained."], "the reply is not in the form asked for"),
        ("", [], "the author found no story for the facts"),
    ],
)
def test_faulty_words_are_dropped_and_counted(tmp_path, text, versions, reason):
    def build_with_author():
        authoring = Authoring(author=Author(JsonClient(BatchFolder(tmp_path, None), tmp_path / "journal")))
        understood = understand((), "en", specs=[entries(SPEC.partition("  - {text: A dog")[0])])
        return compile_rulebook(rulebook(()), gymc.BuildConfig(), authoring=authoring, understood=understood)

    with pytest.raises(RepliesAwaited):
        build_with_author()
    answer_batches(tmp_path, lambda data: narrate(data, {"faster": (text, versions, "")}))
    compiled = build_with_author()
    assert compiled.audit.stories == {reason: 9}
    assert any("The boat travels at" in task.scenario for task in compiled.splits["train"])


def test_a_term_that_holds_a_word_of_judgement_is_kept(tmp_path):
    faster = ("{man} filed a declaration of compliance. {*} Fine?", *STORIES["faster"][1:])
    gym, _ = told(tmp_path, lambda data: narrate(data, STORIES | {"faster": faster}))
    assert stories(gym, "declaration of compliance") and counts(gym) == {"accepted": 24}


def test_a_version_that_reads_back_as_other_facts_is_dropped_and_its_twins_stay(tmp_path):
    def reader(data):
        misread = [story.replace("barked", "ran loose").replace("We stay ", "We stay 9") for story in data["stories"]]
        return read(data | {"stories": misread})

    gym, _ = told(tmp_path, reader=reader)
    assert counts(gym) == {"accepted": 15, "a fact reads back as another": 6, "the unknown fact is told": 3}
    assert stories(gym, "loose") and not stories(gym, "swans") and not stories(gym, "marina")


def test_a_question_finds_its_rule_through_the_words_of_its_stories(harbour, tmp_path):
    question = ["The pontoon is by the harbour wall, and my terrier barked at swans."]
    assert look_up(harbour[0], question, 1)[0].citations[0].rule == "Rule 2"
    assert look_up(build(tmp_path), question, 1)[0].citations[0].rule != "Rule 2"
