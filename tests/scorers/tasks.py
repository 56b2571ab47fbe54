"""One small task of each family."""

from gymc.scorers.reading import TaskRow


def task(family, text, prompt="", choices=(), scenario="", citations=()):
    answer = {"text": text, "verdict": text if family == "verdict" else None, "citations": list(citations)}
    return TaskRow(family, answer, choices, [{"role": "user", "content": prompt}], scenario)


def verdict(text, *citations):
    prompt = (
        "Answer complies if the passage is not broken, violates if it is, or undetermined if that turns on an unknown "
        "fact.\n\n§ 7.5 Speed\n(a) A skipper who goes faster than 6 knots violates this section.\n\n"
        "Scenario: The launch made 8 knots."
    )
    return task("verdict", text, prompt, ("complies", "violates", "undetermined"), citations=citations)


def compute(text):
    return task("compute", text, "Rule 4 Fees\nThe fee for a late return is $5 for each day.\n\nQuestion: How much?")


VERDICT = verdict("violates", "§ 7.5(a)")
LOCATE = task(
    "locate",
    "Rule 1.3",
    "Which rule?\n\nRule 1.3 Lights on moored boats at night\nRule 1.3.1 Fuel\nRule 11.3 Dogs\n\nPassage: Show a lamp.",
    ("Rule 1.3", "Rule 1.3.1", "Rule 11.3"),
)
ALTERED = task("altered", "exact", "Answer exact if it is word for word, or altered if not.", ("exact", "altered"))
DEFINITION = task(
    "definition",
    "B",
    "Which meaning?\n\nA. A boat with an engine.\nB. A place to moor in Class C water.\n"
    "C. A rope\nD. A flag\n\nTerm: berth",
    tuple("ABCD"),
)
ORDER = task(
    "order", "C, A, B", "Put in order.\n\nA. Close the valve.\nB. Call a warden.\nC. Stop the engine.", tuple("ABC")
)
GAPPED = "A boat must stay ____ feet from a swimmer."
CLOZE = task("cloze", "2,000", f"Fill the gap.\n{GAPPED}", scenario=GAPPED)
WORD = task("cloze", "pontoon", "Fill the gap.", scenario="Nobody may swim from the ____ at night.")
COMPUTE = compute("$1,250.50")
STATEMENT = task(
    "statement",
    "The skipper must stop the engine before refuelling, unless the tank is sealed.",
    "A launch comes to the fuel dock on a windy evening with four guests on board. What must be done now?",
    scenario="A launch comes to the fuel dock on a windy evening with four guests on board.",
)
EVERY = (VERDICT, LOCATE, ALTERED, DEFINITION, ORDER, CLOZE, WORD, COMPUTE, STATEMENT)
