"""The fixed words of the prompts. Each starts with its instruction, which all tasks of a family then share."""

from typing import Literal

Showing = Literal["alone", "with distractors", "closed"]
"""The task's passage alone, the passage among distractors, or only its name."""

GAP = "____"

_VERDICT = (
    "Answer complies if it is not broken, violates if it is, or undetermined if that turns on an unknown fact. "
    "Then add a colon and cite the rule and paragraph that decide."
)
_COMPUTE = "Give one number with its unit, or one date as YYYY-MM-DD."
_PROCEDURE = "State only the duty or step that is asked for, in one sentence, and leave out its conditions."
_ORDER = "in the order in which the rule gives them. Answer with their letters alone, separated by commas."
_ALTERED = "Answer exact if it is word for word, or altered if anything was changed."

YES_OR_NO = "Answer yes or no, or unknown if that turns on a fact that is not given."
LETTER = "Answer with the letter of the right option."
SHORT = "End with the answer alone: a number with its unit, or a few words."
INSTRUCTIONS: dict[str, dict[Showing, str]] = {
    "question": {
        "alone": "Answer the question by these passages.",
        "with distractors": "Answer the question by these passages.",
        "closed": "Recall the passage named below, and answer the question by it.",
    },
    "verdict": {
        "alone": f"Judge the scenario by the passage alone, and assume nothing more. {_VERDICT}",
        "with distractors": f"The scenario is about one of these passages. Judge it by that passage alone, "
        f"and assume nothing more. {_VERDICT}",
        "closed": f"Recall the passage named below. Judge the scenario by it alone, assuming nothing more. {_VERDICT}",
    },
    "compute": {
        "alone": f"Answer the question by the passage alone. {_COMPUTE}",
        "with distractors": f"The question is about one of these passages. Answer it by that passage alone. {_COMPUTE}",
        "closed": f"Recall the passage named below, and answer the question by it alone. {_COMPUTE}",
    },
    "procedure": {
        "alone": f"Answer the question from the rule. {_PROCEDURE}",
        "with distractors": f"Answer the question from the rule that it names. {_PROCEDURE}",
        "closed": f"Recall the passage named below, and answer the question from it. {_PROCEDURE}",
    },
    "order": {
        "alone": f"Put the items {_ORDER}",
        "closed": f"Recall the list named below, and put its items {_ORDER}",
    },
    "altered": {
        "alone": f"Compare the quotation with the rule. {_ALTERED}",
        "closed": f"Recall the rule named below, and compare the quotation with it. {_ALTERED}",
    },
    "locate": {"alone": "Which of these rules is the passage from? Answer with its label alone."},
    "cloze": {"alone": "Fill the gap in this rule. Answer with the missing word or number alone."},
    "definition": {"alone": "Which of these meanings does the text give to the term? Answer with its letter alone."},
}

TEMPLATES = {
    "question": "{instruction}\n\n{passages}\n\nQuestion: {scenario}",
    "verdict": "{instruction}\n\n{passages}\n\nScenario: {scenario}",
    "compute": "{instruction}\n\n{passages}\n\nQuestion: {scenario}",
    "procedure": "{instruction}\n\n{passages}\n\nQuestion: {scenario}",
    "order": "{instruction}\n\n{passages}\n\nItems:\n{scenario}",
    "altered": "{instruction}\n\n{passages}\n\nQuotation: {scenario}",
    "locate": "{instruction}\n\n{options}\n\nPassage: {scenario}",
    "cloze": "{instruction}\n\n{rule}\n{scenario}",
    "definition": "{instruction}\n\n{options}\n\nTerm: {scenario}",
}
