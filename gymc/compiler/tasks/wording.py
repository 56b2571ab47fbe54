"""The fixed words of the prompts. Each starts with its instruction, which all tasks of a family then share."""

VERDICT = (
    "Judge the scenario by the passage alone, and assume nothing more. Answer complies if the passage is not broken, "
    "violates if it is, or undetermined if that turns on an unknown fact. Then add a colon and cite the rule and "
    "paragraph that decide.\n\n{heading}\n{passage}\n\nScenario: {scenario}"
)
LOCATE = "Which of these rules is the passage from? Answer with its label alone.\n\n{options}\n\nPassage: {scenario}"
ALTERED = (
    "Compare the quotation with the rule. Answer exact if it is word for word, or altered if anything was changed."
    "\n\n{heading}\n{passage}\n\nQuotation: {scenario}"
)
CLOZE = "Fill the gap in this rule. Answer with the missing word or number alone.\n\n{heading}\n{scenario}"
GAP = "____"

# Facts that bear on no rule, as (subject, when true, when false). Scenarios tell them as true, false or unknown,
# so that neither "not" nor "not known" marks an answer.
ASIDES = (
    ("a bakery across town", "is open", "is not open"),
    ("the museum in the next town", "has a new exhibition", "does not have a new exhibition"),
    ("a cat in a distant garden", "is asleep", "is not asleep"),
    ("the morning newspaper", "mentions a flower show", "does not mention a flower show"),
    ("a choir in another city", "is rehearsing", "is not rehearsing"),
    ("the local cinema", "is showing a comedy", "is not showing a comedy"),
    ("a faraway orchard", "has a good harvest", "does not have a good harvest"),
    ("a bookshop in the capital", "sells postcards", "does not sell postcards"),
    ("the crossword in a magazine", "is difficult", "is not difficult"),
    ("a poet overseas", "is writing a sonnet", "is not writing a sonnet"),
    ("a café in another district", "serves pancakes", "does not serve pancakes"),
    ("the zoo in another country", "has a panda", "does not have a panda"),
)

# Changes that turn a quotation's meaning. A passage with none of these words has a number or another word changed.
OPPOSITES = (
    ("must", "may"),
    ("shall", "may"),
    ("may", "must"),
    ("before", "after"),
    ("after", "before"),
    ("and", "or"),
    ("or", "and"),
    ("more", "less"),
    ("less", "more"),
    ("unless", "if"),
    ("if", "unless"),
    ("above", "below"),
    ("below", "above"),
    ("with", "without"),
)
