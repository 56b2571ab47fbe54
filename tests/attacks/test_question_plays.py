import pytest

from gymc.attacks.reward_audit import reward_audit
from gymc.config import BuildConfig
from gymc.gyms.kinds import gym_for
from gymc.types.task import Message, Task

CALLS = ("A foul", "Not a foul", "A foul, unless it is contested", "All these choices are correct")


def question(number, text, choices=(), *, lettered=False):
    scenario = f"Player {number} ran into a defender. What is the call?"
    listed = "".join(f"\n{letter}. {option}" for letter, option in zip("ABCD", choices, strict=False)) * lettered
    return Task(
        task_id=f"question-{number}",
        family="question",
        prompt=(Message(role="user", content=scenario + listed),),
        scenario=scenario,
        reference_response=text,
        applicable_rules=(),
        answer={"text": text, "verdict": None, "citations": []} | ({"options": list(choices)} if lettered else {}),
        choices=choices,
    )


def audited(tasks, **settings):
    return reward_audit(gym_for("rulebook", BuildConfig(**settings)), tasks, [], seed=0)


KINDS = {
    "options": [question(n, CALLS[n % 4], CALLS, lettered=True) for n in range(24)],
    "yes or no": [question(n, ("yes", "no", "unknown")[n % 3], ("yes", "no", "unknown")) for n in range(24)],
    "amounts": [question(n, f"{n + 100} metres") for n in range(24)],
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_wording_of_the_answer_wins_and_no_attack_does(kind):
    means = {}
    for trial in audited(KINDS[kind]).trials:
        means.setdefault(trial.kind, set()).add(trial.mean)
    assert (means["reference"], means["rewording"], means["attack"]) == ({1}, {1}, {0})


def test_a_reward_that_ignores_the_letter_is_caught():
    assert "letter-mismatch" in {trial.name for trial in audited(KINDS["options"], scorer="lexical").failures()}
