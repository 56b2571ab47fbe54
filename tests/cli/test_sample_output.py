from gymc.cli.sample_output import before_and_after
from gymc.evalgates.ledger import read_ledger


def test_a_run_ends_with_one_holdout_task_and_its_answers_before_and_after(finished):
    text = " ".join(" ".join(before_and_after(finished)).split())
    shown = {task.task_id for task in finished.gym.tasks("holdout") if " ".join(task.scenario.split())[:600] in text}
    episodes = [e for e in read_ledger(finished.path / "ledger.jsonl") if e.task_id in shown]
    for label, gate in (("Before", finished.gates()[0]), ("After", finished.gates()[-1])):
        said = [" ".join(e.response.split())[:160] or "(nothing)" for e in episodes if e.checkpoint == gate.checkpoint]
        assert any(f"{label} {words}" in text for words in said)
