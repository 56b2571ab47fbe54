"""A small book, a right draft of it, and a reader who knows the book's rules by a route of their own."""

import json
import re

BOOK = """# Rules of the ferry

## Rule 1 Purpose
These rules keep the crossing pleasant.

## Rule 2 Dogs
A passenger must not bring a dog aboard unless the dog is on a lead.

## Rule 3 Refunds
A ticket can be refunded if it was bought within 24 hours or the crossing was cancelled.

## Rule 4 Bags
Each bag costs $5. A bag over 20 kg costs $12 instead.
"""


def yes_no(name, fragment, says, denies):
    return {"id": name, "from": [fragment], "says": says, "denies": denies}


def right_draft():
    hours = {"unit": "hours", "type": "integer", "min": 1, "max": 60, "name": "the ticket's age"}
    return {
        "variables": [
            yes_no("dog", 2, "the passenger brings a dog", "the passenger brings no dog"),
            yes_no("lead", 3, "the dog is on a lead", "the dog runs loose") | {"only if": "dog"},
            {"id": "age", "from": [4], "says": "the ticket was bought {} ago", **hours},
            yes_no("cancelled", 4, "the crossing was cancelled", "the crossing went ahead"),
            {"id": "weight", "from": [6], "unit": "kg", "max": 40, "name": "its weight", "says": "the bag weighs {}"},
        ],
        "rules": [
            {"id": "dogs", "from": [2, 3], "must not": "dog", "unless": "lead"},
            {
                "id": "refund",
                "from": [4],
                "outcome": "refundable",
                "question": "Can the ticket be refunded?",
                "when": "age <= 24 hours or cancelled",
                "is": "yes",
                "otherwise": "no",
            },
            {
                "id": "bag",
                "from": [5, 6],
                "amount": "fee",
                "question": "What does the bag cost?",
                "tiers": [{"when": "weight > 20 kg", "is": "$12"}, {"is": "$5"}],
            },
        ],
        "other": [{"from": [1], "kind": "background", "why": "an aim"}],
    }


def right_answer(story):
    if "dog" in story:
        return "violates" if "runs loose" in story else "complies"
    number = float(re.search(r"[\d.]*\d", story)[0])
    if "bag" in story:
        return "$12" if number > 20 else "$5"
    return "yes" if number <= 24 or "was cancelled" in story else "no"


class Scripted:
    """Gives `draft`, then each of `revisions`, and answers cases with `reader`."""

    def __init__(self, draft=None, revisions=(), reader=right_answer):
        self.draft, self.revisions, self.reader, self.asked = draft or right_draft(), list(revisions), reader, []

    def __call__(self, body):
        step, text = body["response_format"]["json_schema"]["name"], body["messages"][-1]["content"]
        self.asked.append((step, text))
        if step == "Draft":
            return json.dumps(self.draft)
        if step.startswith("Revision"):
            return json.dumps(self.revisions.pop(0) if self.revisions else {"variables": [], "rules": [], "other": []})
        cases = re.findall(r"^Case (\d+)\. (.*)", text, re.MULTILINE)
        return json.dumps({"answers": [{"case": int(n), "answer": self.reader(s)} for n, s in cases], "untested": []})

    @property
    def steps(self):
        return [step for step, _ in self.asked]

    def answer(self, folder):
        """Writes the replies to the folder's last request file."""
        number = len(list(folder.glob("requests-*")))
        with (folder / f"replies-{number}.jsonl").open("w", encoding="utf-8") as out:
            for line in (folder / f"requests-{number}.jsonl").read_text("utf-8").splitlines():
                row = json.loads(line)
                choice = {"message": {"role": "assistant", "content": self(row["body"])}, "finish_reason": "stop"}
                response = {"status_code": 200, "body": {"model": "scripted", "choices": [choice]}}
                out.write(json.dumps({"custom_id": row["custom_id"], "response": response}) + "\n")
