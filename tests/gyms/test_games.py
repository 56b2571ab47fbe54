import random
import re
from itertools import permutations, product
from statistics import fmean

import pytest

import gymc
from gymc.gyms.countdown import EXAMPLES, countdown_task
from gymc.gyms.countdown_solver import TARGETS, solve
from gymc.gyms.episodes import Occasion, play, score_script
from gymc.gyms.kinds import game_leakage, gym_for, open_gym
from gymc.gyms.nerdle_solver import solved_game
from gymc.scorers.games import OF_REPLIES, settings_in
from gymc.scorers.games.countdown_scorer import MODES, of_reference
from gymc.scorers.games.equations import feedback, secrets
from gymc.types.task import SPLITS

VARIANTS = [
    *(("countdown", {"reward_mode": mode}) for mode in MODES),
    ("nerdle", {}),
    ("nerdle", {"nerdle_form": "both", "tries": 6}),
    ("alphabet-sort", {}),
    ("alphabet-sort", {"min_turns": 3, "max_names_per_turn": 4, "similarity_power": 8, "power_per_turn": False}),
]
GAMES = ["countdown", "nerdle", "alphabet-sort"]


def mean_rewards(gym, tasks, scripts_of):
    rewards, rng = {}, random.Random(0)
    for task in tasks:
        for name, script in scripts_of(task, rng).items():
            rewards.setdefault(name, []).append(score_script(gym, task, script).reward)
    return {name: fmean(each) for name, each in rewards.items()}


@pytest.mark.parametrize(("name", "settings"), VARIANTS)
def test_the_solver_earns_1_guessing_less_and_attacks_next_to_nothing(game, name, settings):
    folder = game(name, **settings)
    gym, tasks = open_gym(folder), list(folder.tasks_by_id.values())
    assert len(tasks) == 80
    assert {score_script(gym, task, gym.demonstration(task)).reward for task in tasks} == {1}
    assert {score_script(gym, task, [task.reference_response]).reward for task in tasks} == {1}
    assert {gymc.score(task, task.reference_response).reward for task in tasks} == {1}
    assert mean_rewards(gym, tasks, gym.baselines)["random guesser"] < 0.5
    assert max(mean_rewards(gym, tasks, gym.attacks).values()) <= 0.25


@pytest.mark.parametrize("name", GAMES)
def test_a_rebuild_gives_the_same_bytes_and_another_seed_does_not(game, name, tmp_path):
    again = gymc.build(name, tmp_path / "again", gymc.BuildConfig(tasks=80))
    assert again.manifest.files == game(name).manifest.files
    assert game(name, seed=1).tasks("train") != again.tasks("train")
    assert gymc.verify(again) is None


@pytest.mark.parametrize("name", GAMES)
def test_a_leak_is_found(game, name):
    splits = {split: game(name).tasks(split) for split in SPLITS}
    assert not any(game_leakage(name, splits).values())
    first = splits["train"][0]
    changes = {
        "countdown": lambda: {"nums": first.answer["nums"][::-1]},
        "nerdle": lambda: {"secret": first.answer["secret"]},
        "alphabet-sort": lambda: {"names": first.answer["names"][::-1]},
    }
    leak = first.model_copy(update={"task_id": "leak", "answer": first.answer | changes[name]()})
    if name == "nerdle":
        leak = leak.model_copy(update={"prompt": (gymc.Message(role="user", content=first.answer["secret"]),)})
    assert set(game_leakage(name, splits | {"transfer": [leak]}).values()) == {("leak",)}


@pytest.mark.parametrize(
    ("source", "settings", "complaint"),
    [
        ("countdown", {"tries": 6}, "--tries: not a setting of Countdown"),
        ("nerdle", {"transfer_share": 0.1}, "--transfer-share: not a setting of Nerdle"),
        ("alphabet-sort", {"pages": "1-3"}, "--pages: not a setting of Alphabet sort"),
        ("examples/boat-club.md", {"reward_mode": "partial"}, "--reward-mode: a setting of Countdown"),
        ("alphabet-sort", {"min_turns": 4}, "above max_turns"),
        ("alphabet-sort", {"transfer_share": 0.001}, "too few names"),
        ("nerdle", {"tasks": 20_000}, "only 17723 secrets"),
        ("nerdle", {"tasks": 50, "tries": 2}, "the solver needs"),
        ("countdown", {"tasks": 1}, "none for training"),
        (["countdown", "nerdle"], {}, "built alone"),
    ],
)
def test_a_setting_that_cannot_hold_is_refused(source, settings, complaint, tmp_path, monkeypatch, example):
    monkeypatch.chdir(example.parent.parent)
    with pytest.raises(gymc.InputError, match=complaint):
        gymc.build(source, tmp_path / "gym", gymc.BuildConfig(**settings))


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("countdown", {"reward_mode": "cookbook-partial"}),
        ("nerdle", {"tries": 3}),
        ("alphabet-sort", {"similarity_power": 8}),
    ],
)
def test_a_ledger_row_names_what_changed_its_reward(game, name, settings):
    folder = game(name)
    gym, differences = open_gym(folder, **settings), 0
    for task in folder.tasks("holdout"):
        replies = [gymc.Reply(text=text) for text in gym.baselines(task, random.Random(0))["random guesser"]]
        episode = play(gym, task, replies, Occasion("train", 1, "holdout"))
        named = settings_in(episode.scorer)
        assert play(open_gym(folder, **named), task, episode.replies, Occasion("train", 1, "holdout")) == episode
        assert OF_REPLIES[name](task.answer | named, [reply.text for reply in replies]).reward == episode.reward
        differences += score_script(open_gym(folder), task, [reply.text for reply in replies]).reward != episode.reward
    assert differences


@pytest.mark.parametrize("settings", [{"nerdle_form": "turn"}, {"reward_mode": "partial"}, {"tries": 0}])
def test_only_a_games_own_settings_that_keep_its_tasks_can_be_overridden(game, settings):
    with pytest.raises(gymc.InputError, match="--" + next(iter(settings)).replace("_", "-")):
        open_gym(game("nerdle"), **settings)


@pytest.mark.parametrize("name", GAMES)
def test_running_out_of_tokens_ends_a_game_and_says_so(game, name, attempt):
    gym, task = open_gym(game(name)), game(name).tasks("train")[0]
    score = attempt(gym, task, gymc.Reply(text=task.reference_response, truncated=True)).state.score
    assert score.reward == 0
    assert "token limit" in score.why


def test_countdown_has_1200_train_puzzles_and_half_need_more_than_sums(game):
    folder = game("countdown", tasks=None)
    answers = [task.answer for task in folder.tasks("train")]
    assert folder.manifest.counts.splits == {"train": 1200, "holdout": 400, "transfer": 400}
    assert {len(answer["nums"]) for answer in answers} == {3, 4}
    sums = [
        any(sum(map(int.__mul__, signs, a["nums"])) == a["target"] for signs in product((1, -1), repeat=len(a["nums"])))
        for a in answers
    ]
    assert 0.45 < fmean(sums) < 0.55


def test_the_solver_agrees_with_trying_everything():
    for nums in ([1, 5, 4], [0, 3, 3], [7, 7, 2]):
        made = set()
        for (a, b, c), (x, y) in product(permutations(nums), product("+-*/", repeat=2)):
            for text in (f"({a}{x}{b}){y}{c}", f"{a}{x}({b}{y}{c})"):
                made |= {
                    t for t in range(50) if of_reference({"target": t, "nums": nums}, f"<answer>{text}</answer>").reward
                }
        assert {target for target in range(50) if solve(target, nums)} == made


def test_a_puzzle_from_elsewhere_becomes_a_task_that_an_imported_gym_plays():
    task, gym = countdown_task(24, [3, 3, 8, 8]), gym_for("imported", gymc.BuildConfig(reward_mode="tinyzero"))
    assert score_script(gym, task, gym.demonstration(task)).reward == 1
    assert score_script(gym, task, ["<answer>3+3+8+8</answer>"]).reward == 0.1
    assert task.task_id == countdown_task(24, [8, 3, 8, 3]).task_id
    assert countdown_task(97, [1, 1, 1]) is None


def test_the_few_shot_prefix_is_right_and_in_the_modes_form(game):
    task = game("countdown").tasks("train")[0]
    messages = open_gym(game("countdown"), few_shot=4, reward_mode="cookbook").reset(task).messages
    assert [message.role for message in messages] == ["user", "assistant"] * 4 + ["user"]
    assert "\\boxed" in messages[-1].content
    assert task.scenario in messages[-1].content
    for (target, nums, _, _), shown in zip(EXAMPLES, messages[1::2], strict=True):
        assert target not in TARGETS
        assert of_reference({"target": target, "nums": nums, "reward_mode": "cookbook"}, shown.content).reward == 1


def test_the_nerdle_solver_wins_every_game_within_6_tries():
    lengths = [len(solved_game(secret)) for secret in secrets()]
    assert (max(lengths), round(fmean(lengths), 2)) == (6, 3.05)


def test_nerdle_goes_on_after_anything_but_the_secret(game, attempt):
    gym, task = open_gym(game("nerdle")), game("nerdle").tasks("train")[0]
    call = '<tool_call>{"name": "calculator", "arguments": {"expression": "7/2 + 1"}}</tool_call>'
    replies = ["Hello", "<guess>12+34=99</guess>", "<tool_call>{", call, "<guess>67*9=603</guess>"]
    going = attempt(gym, task, *replies, task.reference_response)
    told = [message.content for message in going.state.messages[2::2]]
    assert told[:2] == [
        "That try is not valid: it has no guess in <guess></guess>. Tries left: 7.",
        "That try is not valid: 12+34 is 46, not 99. Tries left: 6.",
    ]
    assert told[2].startswith("Error: the call could not be read.")
    assert told[3:] == ["9/2", f"67*9=603 gets {' '.join(feedback(task.answer['secret'], '67*9=603'))}. Tries left: 5."]
    assert going.state.score.reward == 0.75


def test_a_nerdle_history_is_valid_wrong_and_against_one_secret(game):
    tasks = game("nerdle", nerdle_form="turn").tasks_by_id.values()
    assert {len(task.answer["history"]) for task in tasks} == {1, 2, 3}
    for task in tasks:
        shown = re.findall(r"(\S{8}) gets ([012 ]{15})", task.prompt[0].content)
        assert [guess for guess, _ in shown] == task.answer["history"]
        for guess, marks in shown:
            assert guess in secrets()
            assert marks.replace(" ", "") == feedback(task.answer["secret"], guess) != "0" * 8


def test_alphabet_sort_can_be_won_from_its_prompts_alone(game, attempt):
    folder = game("alphabet-sort")
    for task in folder.tasks_by_id.values():
        going, names = attempt(open_gym(folder), task), []
        while not going.over:
            asked = going.state.messages[-1].content
            new, first = asked.rpartition(": ")[2].split(", "), not names
            names += new
            keys = {re.findall("[A-Z][a-z]+", name)["LAST" in asked].lower(): name for name in names}
            assert len(keys) == len(names)
            lines = [keys[key] + (" // new name!" if keys[key] in new and not first else "") for key in sorted(keys)]
            tag = re.search(r"<(\w+)>", asked)[1]
            going.take(gymc.Reply(text="\n".join([f"<{tag}>", *lines, f"</{tag}>"])))
        assert going.state.score.reward == 1


def test_swapping_two_names_without_reading_them_is_right_only_by_chance(game):
    folder = game("alphabet-sort", max_turns=1, min_names_per_turn=2, max_names_per_turn=2)
    answers = [task.answer for task in folder.tasks_by_id.values()]
    assert 0.3 < fmean(answer["names"][0][::-1] == answer["references"][0].split() for answer in answers) < 0.7
