import json
import re
import shutil

import pytest
from typer.testing import CliRunner

import gymc
from gymc.cli.app import app
from gymc.errors import RepliesAwaited
from tests.compiler.authoring.scripted_author import BOOK, Scripted
from tests.fact_reader import FactReader
from tests.serving import proxy

REFUND, BAG, DOG = "refunded", "bag cost", "Rule 2"
ALLOWED = {"complies": "yes", "violates": "no"}


@pytest.fixture(scope="module")
def ferry(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ferry")
    (folder / "ferry.md").write_text(BOOK, "utf-8")
    with proxy(replace=Scripted()) as served:
        config = gymc.BuildConfig(stories_per_rule=0, transfer_share=0, endpoint=served.url)
        return gymc.build(folder / "ferry.md", folder / "gym", config)


def ask(gym, question, *runs):
    with proxy(replace=FactReader({question: runs})) as served:
        return gymc.ask(gym, question, endpoint=served.url, by_rules=True)


def test_the_rules_compute_the_answer_and_show_how(ferry):
    answer = ask(ferry, "My case weighs 50 pounds. What do I pay?", {"query": BAG, "facts": {"weight": "50 lb"}})
    assert (answer.text, answer.cautions, answer.missing) == ("$12", (), ())
    assert [each.rule for each in answer.citations] == ["Rule 4"]
    assert "A bag over 20 kg costs $12" in answer.passages
    (trace,) = answer.traces
    assert [fact.value for fact in trace.facts] == ["50 lb"]
    assert any("20 kg" in step.words and step.value == "true" for step in trace.steps)


def test_a_verdict_on_a_pdf_has_its_page(gym):
    rule = next(rule for rule in gym.rules() if rule.title == "Guests")
    run = {"query": "Rule 4(a)", "facts": {"act_1": "4 guests"}, "meanings": ALLOWED}
    answer = ask(gym, "May I bring four friends?", run)
    assert answer.text == "no" and answer.traces[0].answer == "violates"
    assert (answer.citations[0].rule, answer.citations[0].page) == (rule.id, rule.pages[0])


def test_only_a_fact_that_matters_is_asked_for(ferry):
    late = ask(ferry, "I bought it two days ago. Refund?", {"query": REFUND, "facts": {"age": "2 days"}})
    assert (late.text, late.missing) == ("unknown", ("whether the crossing was cancelled",))
    early = ask(ferry, "I bought it an hour ago. Refund?", {"query": REFUND, "facts": {"age": "1 hour"}})
    assert (early.text, early.missing, early.cautions) == ("yes", (), ())
    assert ask(ferry, "What does a bag cost?", {"query": BAG, "facts": {}}).missing == ("its weight",)


def test_the_rules_abstain_and_say_why(ferry):
    light, heavy = ({"query": BAG, "facts": {"weight": weight}} for weight in ("2 kg", "30 kg"))
    moot = {"query": REFUND, "facts": {"age": "1 hour"}, "meanings": {"yes": "yes", "no": "yes"}}
    for runs, why in [
        ((), "No executable rule fits"),
        ((light, heavy), "different answers: $5, $12"),
        ((moot,), "does not settle"),
        (({"query": BAG, "facts": {"weight": "heavy"}},), "Not run"),
    ]:
        answer = ask(ferry, "What about my bag?", *runs)
        assert answer.text == "" and why in answer.cautions[0] and answer.citations


def test_the_models_own_words_are_never_the_answer(ferry):
    run = {"query": DOG, "facts": {"dog": "yes", "lead": "no"}, "meanings": {"violates": "Go ahead", "complies": "no"}}
    assert ask(ferry, "Rex runs loose. What now?", run).text == "violates"


def test_an_answer_says_what_another_rule_still_needs(ferry):
    dog = {"query": DOG, "facts": {"dog": "yes", "lead": "yes"}, "meanings": ALLOWED}
    answer = ask(ferry, "Rex is on his lead. All fine?", {"query": BAG, "facts": {}}, dog)
    assert (answer.text, answer.citations[0].rule) == ("yes", "Rule 2") and "its weight" in answer.cautions[0]


def test_a_rule_that_a_review_rejected_is_named(ferry, tmp_path):
    copy = gymc.GymFolder(shutil.copytree(ferry.path, tmp_path / "gym"))
    gymc.record_review(copy.path, next(rule for rule in copy.rules() if rule.id == "Rule 4"), "rejected")
    rebuilt = gymc.build(ferry.path.with_name("ferry.md"), copy.path, ferry.manifest.config)
    answer = ask(rebuilt, "What does 2 kg cost?", {"query": BAG, "facts": {"weight": "2 kg"}})
    assert answer.cautions == ("Rule 4 was rejected in a review.",)


def test_batch_files_answer_on_the_second_command(ferry, tmp_path):
    runs = {
        "Two days ago. Refund?": [{"query": REFUND, "facts": {"age": "2 days"}}],
        "Is there a bar?": [],
    }
    with pytest.raises(RepliesAwaited):
        gymc.ask(ferry, list(runs), batch=tmp_path)
    assert not re.search(r"24 hours|\$12", (tmp_path / "requests-1.jsonl").read_text("utf-8"))
    FactReader(runs).answer(tmp_path)
    command = ["ask", str(ferry.path), *runs, "--batch", str(tmp_path)]
    done = CliRunner().invoke(app, command)
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert lines[1:4] == ["unknown", "Ask for whether the crossing was cancelled", "Rule Rule 3 (Refunds)"]
    assert "Fact The crossing was cancelled: not stated" in lines
    assert "The rules abstain." in lines and done.exit_code == 1
    first, _ = map(json.loads, CliRunner().invoke(app, [*command, "--json"]).stdout.splitlines())
    assert first["traces"][0]["answer"] == "unknown"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["replies-1.jsonl", "requests-1.jsonl"]


def test_it_needs_one_model_and_executable_rules(ferry, tmp_path):
    with pytest.raises(gymc.InputError, match="one of --endpoint and --batch"):
        gymc.ask(ferry, "Refund?", by_rules=True)
    with proxy() as served, pytest.raises(gymc.InputError, match="one of --endpoint and --batch"):
        gymc.ask(ferry, "Refund?", endpoint=served.url, batch=tmp_path)
    (tmp_path / "aims.md").write_text("".join(f"## Rule {n} Aim\nThe sea is wide on day {n}.\n\n" for n in range(1, 6)))
    with pytest.raises(gymc.InputError, match="no executable rules"):
        gymc.ask(gymc.build(tmp_path / "aims.md", tmp_path / "aims"), "Is it wide?", batch=tmp_path / "batch")
