import json
import re
import shutil
from functools import partial
from xml.etree import ElementTree

import pytest
from huggingface_hub import DatasetCard, ModelCard
from markdown_it import MarkdownIt

import gymc
from gymc.cards.charts import BLUE, BOTTOM, TOP, Point, Series, chart, round_ticks
from gymc.cards.escaping import escape, fenced, share
from tests.folders import rows
from tests.scripted_runs import learner, scripted_run

HOSTILE = "<script>x</script> ![a](http://a.test/b) | ``` {{ 7 * 7 }} *bold*"
FLAWLESS, HOPELESS = partial(learner, skill=lambda done: done > 0), partial(learner, skill=lambda done: done == 0)


def text_of(folder):
    return (folder.path / "README.md").read_text("utf-8")


def opening_of(folder):
    return text_of(folder).partition("\n## ")[0]


@pytest.fixture(scope="module")
def verdicts(example, tmp_path_factory):
    return gymc.build(example, tmp_path_factory.mktemp("verdicts") / "gym", gymc.BuildConfig(mix="verdict"))


@pytest.mark.parametrize("text", [HOSTILE, "12. twelve", "- dash", "# head", "> quote"])
def test_hostile_text_renders_as_itself(text):
    markdown = MarkdownIt("commonmark")
    _, inline, _ = markdown.parse(escape(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]
    assert [token.content for token in markdown.parse(fenced(f"```\n{text}"))] == [f"```\n{text}\n"]


def test_a_share_is_never_rounded_to_none_or_all():
    assert [share(value) for value in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "under 1%", "50%", "over 99%", "100%"]


def test_a_users_words_stay_text_on_both_cards(example, tmp_path):
    source = tmp_path / "<b>x.md"
    source.write_text(re.sub("^# .*", r"# \\<b\\>x | yachts", example.with_suffix(".md").read_text("utf-8")), "utf-8")
    gym = gymc.build(source, tmp_path / "g", gymc.BuildConfig(rights=HOSTILE, tasks=80))
    render = MarkdownIt("commonmark").enable("table").render
    dataset = render(DatasetCard.load(gym.path / "README.md").text)
    model = render(ModelCard.load(scripted_run(gym, tmp_path / "run", steps=0).path / "README.md").text)
    assert not re.search('<(script|img src="http|b>)', dataset + model)
    assert "{{ 7 * 7 }}" in dataset
    assert "trained on &lt;b&gt;x | yachts" in model


def test_the_dataset_card_counts_what_is_stored_and_shows_nothing_that_is_held_out(gym):
    card = DatasetCard.load(gym.path / "README.md")
    splits = [rows(gym.path / f"data/{split}.jsonl") for split in ("train", "holdout", "transfer")]
    assert "| all | | {:,} | {:,} | {:,} |".format(*map(len, splits)) in card.text
    assert "Rights: not stated. " in card.text
    assert (card.data.license, card.data.language, card.data.task_categories) == (None, ["en"], ["text-generation"])
    assert not [task for task in splits[1] + splits[2] if task["task_id"] in card.text]
    assert gym.manifest.sources[0].sha256 in card.text


@pytest.mark.parametrize("game", ["countdown", "nerdle", "alphabet-sort"])
def test_a_games_card_loads_its_rows_and_says_nothing_of_rules(game, tmp_path, monkeypatch):
    from datasets import load_dataset

    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)
    gym = gymc.build(game, tmp_path / "gym", gymc.BuildConfig(tasks=20))
    loaded = load_dataset(str(gym.path), cache_dir=str(tmp_path / "cache"))
    assert list(loaded["holdout"]) == rows(gym.path / "data/holdout.jsonl")
    assert not re.search("Coverage|verdict|norm|rules.jsonl", DatasetCard.load(gym.path / "README.md").text)


def test_an_accepted_attack_and_the_lexical_scorer_are_named_first_on_both_cards(gym, example, tmp_path):
    from gymc.attacks.stored_audit import audit

    accept = {trial.name.partition(":")[0] for trial in audit(gym, "lexical").failures()}
    config = gymc.BuildConfig(scorer="lexical", accept=tuple(sorted(accept)))
    lexical = gymc.build(example, tmp_path / "gym", config)
    for folder in (lexical, scripted_run(lexical, tmp_path / "run", steps=0, gate_tasks=8)):
        assert "The reward failed its audit" in opening_of(folder)
        assert re.search(r"\| shuffled \| \w+ \| 1\.00 \| at most", opening_of(folder))
        assert "all equal token F1" in opening_of(folder)
    assert "failed its audit" not in text_of(gym)


def test_an_imported_gym_does_not_claim_that_its_answers_were_computed(tmp_path):
    lines = [
        {
            "prompt": f"What is asked of a {who} at gate {n}?",
            "reference_response": f"Wait {n} minutes and ring the bell.",
        }
        for n, who in enumerate(["driver", "guard", "porter"] * 4, 2)
    ]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    gym = gymc.build(
        tmp_path / "rows.jsonl", tmp_path / "gym", gymc.BuildConfig(accept="constant,other-reference,shuffled")
    )
    assert "gymc did not check that they are right" in text_of(gym)
    assert not re.search("computed|synthetic", text_of(gym))
    assert gymc.verify(gym, strict=True) is None


def test_a_passed_gate_is_given_with_its_interval_and_baselines(gym, tmp_path):
    run = scripted_run(gym, tmp_path / "run", partial(FLAWLESS, cut_off=0))
    first, *_, last = (gate.overall for gate in run.gates())
    card = ModelCard.load(run.path / "README.md")
    assert (
        f"**The final gate passed.**\nOn {last.tasks} held-out tasks the reward is {last.reward.mean:.2f}"
        f" ({last.reward.low:.2f} to {last.reward.high:.2f}). The best shortcut, which matches words or guesses, earns"
        f" {last.shortcut_reward:.2f}, and the model earned {first.reward.mean:.2f} before training."
    ) in opening_of(run)
    assert re.search(r"\| In the warm-up \| \+.* \| a gain \|\n\| In RL \| .* \| no change shown \|", card.text)
    assert "With an unrelated passage in place of the rule it gets" in opening_of(run)
    assert (card.data.base_model, card.data.library_name, card.data.license) == ("nobody/script", "peft", None)
    assert all((run.path / name).is_file() for name in re.findall(r"\]\(([\w/.]+)\)", card.text))


def test_failed_gates_the_harness_and_a_control_are_said_first(verdicts, tmp_path):
    run = scripted_run(verdicts, tmp_path / "run", HOPELESS, harness=True, shuffle_rewards=True, gate_tasks=20)
    for sentence in (
        "(agent harness)\n\n**The final gate failed.** This run does not show that the model learned these rules.",
        "- Failed: improves on step 0. No better than the untrained model.",
        "Earlier gates failed at warmup, step-2.",
        "**This is an agent-harness run.**",
        "**This is a control run.**",
    ):
        assert sentence in opening_of(run)


@pytest.mark.parametrize(("family", "recall"), [("question", False), ("verdict", False), ("cloze", True)])
def test_only_a_run_whose_gates_apply_no_rule_is_said_to_measure_recall(example, tmp_path, family, recall):
    gym = gymc.build(example, tmp_path / "gym", gymc.BuildConfig(mix=family, tasks=80))
    run = scripted_run(gym, tmp_path / "run", steps=0, gate_tasks=8)
    assert ("The gates measured recall alone" in text_of(run)) == recall


@pytest.mark.parametrize("weight", [0, 3])
def test_the_loop_names_each_further_loss_that_was_used(verdicts, tmp_path, weight):
    losses = {"warmup_contrast": weight, "contrast": weight, "exploration": weight / 10}
    card = text_of(scripted_run(verdicts, tmp_path / "run", gate_tasks=8, **losses))
    for words in ("second loss, whose weight began at", "contrast that began at", "cross-entropy of weight"):
        assert (words in card) == bool(weight)
        assert bool(re.search(rf"{words} (0\.)?3\b", card)) == bool(weight)


def test_a_gate_of_errors_alone_has_no_reward_on_the_card(verdicts, tmp_path):
    from tests.scripted_runs import OVERFLOW

    run = scripted_run(verdicts, tmp_path / "run", lambda *_: lambda *_: [OVERFLOW], gate_tasks=4)
    assert "the reward is – (no interval)" in opening_of(run)
    assert gymc.verify(run, strict=True) is None


def test_a_chart_puts_each_value_at_its_height():
    series = Series("a <b> & \0", BLUE, [Point(0, 0.25, 0.0, 0.5), Point(1, 1.0)], "dots")
    svg = ElementTree.fromstring(chart("title", "note", [series], ["x", "y"], top=1))
    heights = [float(dot.get("cy")) for dot in svg.findall("{*}circle")][1:]
    assert heights == [BOTTOM - (BOTTOM - TOP) / 4, TOP]
    assert "a <b> & " in [text.text for text in svg.findall("{*}text")]
    assert round_ticks(-0.1, 1) == [-0.2, 0, 0.2, 0.4, 0.6, 0.8, 1]
    assert round_ticks(0, 3, least_step=1) == [0, 1, 2, 3]


def test_the_snippet_runs_as_printed_and_answers_as_an_evaluation_does(finished, tiny_model, here, capsys, monkeypatch):
    run = shutil.copytree(finished.path, here / "run")
    (run / tiny_model.name).symlink_to(tiny_model)
    (code,) = re.findall(r"```python\n(.*?)```", (run / "README.md").read_text("utf-8"), re.DOTALL)
    names = {}
    monkeypatch.chdir(run)
    exec(code, names)
    printed = capsys.readouterr().out
    asked = next(t for t in finished.gym.tasks("train") if t.prompt[0].content == names["messages"][0]["content"])
    episodes = gymc.evaluate(finished, split="train", tasks=1000, out=here / "evaluation").episodes
    assert printed == next(e.response for e in episodes if (e.task_id, e.step > 0) == (asked.task_id, True)) + "\n"


def test_no_line_runs_on_from_a_table_of_the_model_card(finished):
    assert not re.search(r"^\|.*\n[^|\n]", (finished.path / "README.md").read_text("utf-8"), re.MULTILINE)
