import json

import pytest
from typer.testing import CliRunner

import gymc
from gymc.cli.app import app


class Says:
    def __init__(self, text):
        self.text, self.prompts = text, []

    def reply(self, prompts):
        self.prompts += [prompt[-1].content for prompt in prompts]
        return reversed([(index, gymc.Reply(text=f"{self.text} {index}")) for index in range(len(prompts))])


def speed_rule(gym):
    return next(rule for rule in gym.rules() if rule.title == "Speed")


def test_the_answer_comes_with_the_rule_and_page_that_the_model_was_shown(gym):
    model, rule = Says("<think>Perhaps.</think> no"), speed_rule(gym)
    answer = gymc.ask(gym, "I was doing 9 knots. Was my speed all right?", model=model, rules=1)
    assert (answer.text, answer.cautions) == ("no 0", ())
    assert [(each.rule, each.page) for each in answer.citations] == [(rule.id, rule.pages[0])]
    assert rule.text in model.prompts[0] and "Answer yes or no" in model.prompts[0]


def test_a_rule_that_the_reply_names_is_cited_before_the_best_match(gym):
    question = "How fast may a boat go in knots, and what speed?"
    first, second = gymc.ask(gym, question, model=Says("5"), rules=2).citations
    assert gymc.ask(gym, question, model=Says(f"5, by {second.rule},"), rules=2).citations == (second, first)


def test_no_model_is_asked_where_no_passage_fits(gym):
    model = Says("yes")
    lost, found = gymc.ask(gym, ["What is the capital of Peru?", "What is the speed limit?"], model=model)
    assert (lost.text, lost.citations) == ("", ()) and "No passage" in lost.cautions[0]
    assert found.text == "yes 0" and len(model.prompts) == 1 and "yes or no" not in model.prompts[0]


def test_a_run_answers_a_file_of_questions_and_says_that_it_has_not_passed(finished, tmp_path):
    (tmp_path / "asked.txt").write_text("May I go at 9 knots?\n\nWhat is the capital of Peru?\n", "utf-16")
    command = ["ask", str(finished.path), "--file", str(tmp_path / "asked.txt"), "--json", "--max-new-tokens", "8"]
    done = CliRunner().invoke(app, command)
    first, second = map(json.loads, done.stdout.splitlines())
    assert first["citations"][0]["rule"] == speed_rule(finished.gym).id
    assert any("do not rely on its answers" in caution for caution in first["cautions"])
    assert second["text"] == "" and done.exit_code == 1


def test_a_gym_needs_a_model_and_a_question(gym):
    with pytest.raises(gymc.InputError, match="--model or --endpoint"):
        gymc.ask(gym, "May I go at 9 knots?")
    with pytest.raises(gymc.InputError, match="No question"):
        gymc.ask(gym, " ", model=Says("yes"))
