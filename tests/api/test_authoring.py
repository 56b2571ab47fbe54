import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gymc
from gymc.compiler.tasks.exams.stored_exams import exam_for
from gymc.endpoints.structured.batch_files import BatchFolder
from gymc.errors import RepliesAwaited
from gymc.evaluation.rules_baseline import sit_exams
from tests.compiler.authoring.scripted_author import BOOK, Scripted, right_answer, right_draft
from tests.folders import contents
from tests.serving import proxy


class Notes(gymc.Progress):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)


def build(folder, name="gym", book=BOOK, progress=None, **settings):
    (folder / "ferry.md").write_text(book, "utf-8")
    config = gymc.BuildConfig(stories_per_rule=0, transfer_share=0, **settings)
    return gymc.build(folder / "ferry.md", folder / name, config, progress=progress or Notes())


def by_batches(folder, author, **settings):
    while True:
        try:
            return build(folder, batch=folder / "batch", **settings)
        except RepliesAwaited:
            author.answer(folder / "batch")


def audit(gym):
    return json.loads((gym.path / "audit.json").read_text("utf-8"))


def computed(gym, rule=None):
    return [
        task for task in gym.tasks_by_id.values() if task.norm and not task.amended and rule in (None, task.cluster)
    ]


@pytest.fixture(scope="module")
def authored(tmp_path_factory):
    author = Scripted()
    gym = by_batches(tmp_path_factory.mktemp("ferry"), author)
    assert author.steps == ["Draft", "Second_opinion"]
    return gym


@pytest.fixture
def copy(authored, tmp_path):
    return Path(shutil.copytree(authored.path, tmp_path / "gym"))


def test_authored_rules_give_marked_tasks_with_the_books_answers(authored):
    assert {task.cluster for task in computed(authored)} == {"Rule 2", "Rule 3", "Rule 4"}
    assert {task.origin for task in computed(authored)} == {"drafted by scripted"}
    fees = [task for task in computed(authored, "Rule 4") if task.family == "compute"]
    assert fees
    for task in fees:
        assert task.reference_response == right_answer(task.scenario)
    assert "scripted" in (authored.path / "README.md").read_text("utf-8")
    assert gymc.verify(authored) is None


def test_the_stored_work_has_no_sentence_of_the_source_and_builds_the_same_bytes_alone(authored, tmp_path):
    stored = (authored.path / "authored/drafts.yaml").read_text("utf-8")
    assert not any(line in stored for line in BOOK.splitlines() if line.endswith("."))
    assert contents(build(tmp_path, authored=authored.path / "authored").path) == contents(authored.path)
    assert contents(build(tmp_path).path) == contents(authored.path)
    assert sorted(path.name for path in authored.path.parent.iterdir()) == ["batch", "ferry.md", "gym"]


def test_coverage_counts_paragraphs_and_says_why_one_gave_nothing(authored, tmp_path):
    def rows(gym):
        return [(p["rule"], p["kind"], p["reason"]) for p in audit(gym)["coverage"]["paragraphs"]]

    assert rows(authored) == [
        ("Rule 1", "background", "an aim"),
        ("Rule 2", "duty", None),
        ("Rule 3", "permission or test", None),
        ("Rule 4", "amount", None),
    ]
    assert rows(build(tmp_path))[1:] == [
        ("Rule 2", "duty", None),
        ("Rule 3", "permission or test", "needs an author"),
        ("Rule 4", "amount", "needs an author"),
    ]


def test_an_endpoint_is_capped_forecast_and_paid_once(authored, tmp_path, monkeypatch):
    monkeypatch.setenv("FERRY_KEY", "sk-secret-of-the-ferry")
    author, progress = Scripted(), Notes()
    with proxy(replace=author) as served:
        asking = {"endpoint": served.url, "endpoint_key_variable": "FERRY_KEY"}
        with pytest.raises(gymc.GymcError, match="cap of 0 requests"):
            build(tmp_path, author_requests=0, progress=progress, **asking)
        assert re.match(r"Draft: 1 request: about [\d,]+ tokens in", progress.notes[-1])
        with pytest.raises(gymc.GymcError, match="cap of 1 requests"):
            build(tmp_path, author_requests=1, **asking)
        gym = build(tmp_path, **asking)
        build(tmp_path, **asking)
    assert author.steps == ["Draft", "Second_opinion"]
    assert contents(gym.path) == contents(authored.path)


def test_a_revision_mends_a_rule_and_a_rule_in_doubt_gives_no_task(tmp_path):
    draft = right_draft()
    draft["rules"][0]["unless"] = "leash"
    draft["rules"][1]["when"] = "age < 24 hours or cancelled"
    draft["rules"][2] |= {"from": [5, 6, 4], "when": "not refundable", "otherwise": "$0"}
    author = Scripted(draft, [{"rules": right_draft()["rules"][:1]}], fee_or_answer)
    gym = by_batches(tmp_path, author)
    assert author.steps == ["Draft", "Second_opinion", "Revision_1", "Second_opinion"]
    assert "`leash` is not a variable" in author.asked[2][1]
    assert {task.cluster for task in computed(gym)} == {"Rule 2"}
    refund, bag = audit(gym)["coverage"]["author"]["left_out"]
    assert (refund["rule"], refund["reason"][:8]) == ("Rule 3", "in doubt")
    assert re.search(r"24 hours ago.*The rule gives: no\. The reader gave: yes", refund["disputed"][0])
    assert bag["reason"] == "needs a rule that was left out: refund"


def fee_or_answer(story):
    """Agrees with the drafted fee, so that only the refund is disputed."""
    if "bag" not in story:
        return right_answer(story)
    is_free = int(re.search(r"(\d+) hours?", story)[1]) < 24 or "was cancelled" in story
    return "$0" if is_free else right_answer(story[story.index("The bag") :])


def test_a_rule_with_no_second_opinion_is_not_used_and_the_extractors_stands(tmp_path):
    gym = by_batches(tmp_path, Scripted(reader=lambda story: None))
    assert {(task.cluster, task.origin) for task in computed(gym)} == {("Rule 2", "built-in")}
    assert {each["reason"] for each in audit(gym)["coverage"]["author"]["left_out"]} == {"got no second opinion"}


def test_a_new_edition_asks_only_about_what_changed_and_names_may_clash(copy):
    book = BOOK.replace("Rule 4 Bags", "Rule 5 Bags").replace("Rule 3 Refunds", "Rule 4 Refunds")
    book = book.replace("Rule 2 Dogs", "Rule 3 Dogs").replace("Rule 1 Purpose", "Rule 2 Purpose")
    book = book.replace("over 20 kg costs $12", "over 30 kg costs $12")
    offline = build(copy.parent, book=book)
    assert {task.cluster for task in computed(offline)} == {"Rule 3", "Rule 4"}
    assert "from Rule 5, have no draft" in audit(offline)["warnings"][0]

    weight = right_draft()["variables"][4] | {"id": "age", "from": [2]}
    rule = right_draft()["rules"][2] | {"from": [1, 2], "tiers": [{"when": "age > 30 kg", "is": "$12"}, {"is": "$5"}]}

    def fee(story):
        return "$12" if float(re.search(r"[\d.]*\d", story)[0]) > 30 else "$5"

    author = Scripted({"variables": [weight], "rules": [rule], "other": []}, reader=fee)
    gym = by_batches(copy.parent, author, book=book)
    assert author.steps == ["Draft", "Second_opinion"]
    assert "dog" not in author.asked[0][1]
    assert {task.cluster for task in computed(gym)} == {"Rule 3", "Rule 4", "Rule 5"}
    assert {t.reference_response == fee(t.scenario) for t in computed(gym, "Rule 5") if t.family == "compute"} == {True}


def test_an_edit_to_the_drafts_is_built_and_marked_and_a_mistake_has_its_line(copy):
    path = copy / "authored/drafts.yaml"
    text = path.read_text("utf-8")
    path.write_text(text.replace("unless: lead", "unless: leash"), "utf-8")
    line = text[: text.index("unless: lead")].count("\n") + 1
    with pytest.raises(gymc.InputError, match=rf"drafts\.yaml: line {line}: `leash` is not a variable"):
        build(copy.parent)
    path.write_text(text.replace("the dog runs loose", "the dog is off its lead"), "utf-8")
    with pytest.raises(gymc.InputError, match="was changed since the build"):
        gymc.build(copy / "rules.yaml")
    gym = build(copy.parent)
    assert {task.origin for task in computed(gym, "Rule 2")} == {"drafted by scripted, edited"}
    assert {task.origin for task in computed(gym, "Rule 3")} == {"drafted by scripted"}


def test_a_warning_on_a_draft_has_its_line_and_no_local_path(copy):
    path = copy / "authored/drafts.yaml"
    path.write_text(path.read_text("utf-8").replace("amount: fee", "amount: fee\n      when: dog"), "utf-8")
    assert re.match(r"authored/drafts\.yaml: line \d+: no rule sets the fee", audit(build(copy.parent))["warnings"][0])


def test_a_correction_in_rules_yaml_keeps_the_other_rules_marks(copy):
    spec = copy / "rules.yaml"
    spec.write_text(spec.read_text("utf-8").replace("the dog runs loose", "the dog is free"), "utf-8")
    for gym in (gymc.build(spec), build(copy.parent)):
        assert {task.origin for task in computed(gym, "Rule 2")} == {"drafted by scripted, edited"}
        assert {task.origin for task in computed(gym, "Rule 3")} == {"drafted by scripted"}


def test_other_work_never_replaces_a_gyms_own(authored, copy):
    (copy / "authored/drafts.yaml").write_text("format_version: 9\n")
    with pytest.raises(gymc.InputError, match="would be lost"):
        build(copy.parent, authored=authored.path)
    with pytest.raises(gymc.InputError, match="Upgrade gymc"):
        build(copy.parent)
    with pytest.raises(gymc.InputError, match="holds no authored work"):
        build(copy.parent, "other", authored=copy / "data" / "none")


def test_the_rules_sit_an_exam_and_abstain_where_no_fact_decides(authored, tmp_path):
    rows = [
        ("I bought it at noon and now it is three. Refund?", "yes", {"query": 2, "facts": {"age": "3 hours"}}),
        ("I bought it two days ago. Refund?", "unknown", {"query": 2, "facts": {"age": "2 days"}}),
        (
            "My case weighs 50 pounds and my fare is $20. In all?",
            "$32",
            {"query": 3, "facts": {"weight": "50 lb"}, "plus": "$20"},
        ),
        ("My case weighs 2 kg. What do I pay?", "$7", {"query": 3, "facts": {"weight": "2 kg"}}),
        ("Is the sea wet?", "yes", {"query": 2, "facts": {"age": "1 hour"}, "meanings": {"yes": "yes", "no": "yes"}}),
        ("What does a bag cost?", "$5", {"query": 3, "facts": {"weight": "heavy"}}),
    ]
    (tmp_path / "e.jsonl").write_text("".join(json.dumps({"question": q, "answer": a}) + "\n" for q, a, _ in rows))

    class FactReader(Scripted):
        def __call__(self, body):
            text = body["messages"][-1]["content"]
            assert not any(secret in text for secret in ("24 hours", "$12", "$32"))
            return json.dumps({"questions": [{"question": n, "runs": [run]} for n, (_, _, run) in enumerate(rows, 1)]})

    arguments = (
        authored,
        dict([exam_for(authored, tmp_path / "e.jsonl")]),
        BatchFolder(tmp_path / "b"),
        tmp_path / "out",
    )
    with pytest.raises(RepliesAwaited):
        sit_exams(*arguments)
    FactReader().answer(tmp_path / "b")
    assert str(sit_exams(*arguments).exams["e"]) == "The rules answer 4 of 6 (67%), and 3 of those are right (75%)"
    answers = [json.loads(line)["answer"] for line in (tmp_path / "out/answers.jsonl").read_text("utf-8").splitlines()]
    assert answers == ["yes", "unknown", "$32", "$5", None, None]


def test_the_planted_faults_benchmark_catches_the_ferrys(authored):
    script = Path(__file__).parents[2] / "benchmarks/planted_faults.py"
    with proxy(replace=Scripted()) as served:
        command = [sys.executable, script, authored.path, "--endpoint", served.url]
        table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    caught = [int(cell) for cell in table.splitlines()[-1].split("|")[2:-1]]
    assert (sum(caught), caught[-1]) == (3, 0)
