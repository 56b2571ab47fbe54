import pytest

from gymc import score
from tests.scorers.tasks import VERDICT, verdict


@pytest.mark.parametrize(
    "response",
    [
        "violates: § 7.5(a)",
        "**Verdict: Violates** 7.5 (a).",
        "VIOLATES — §7.5(A)",
        "## Verdict\nViolates\n\n## Citation\n- Section 7.5, paragraph (a)",
        '{"verdict": "violates", "citation": "§ 7.5(a)"}',
        "<answer>violates: paragraph (a) of § 7.5</answer>",
        "\\boxed{\\text{violates}} under 7.5(a)",
        "<think>complies?</think>The speed is 88 knots, so it violates §7.5(a).",
        "The skipper did not comply and violates § 7.5(a)",
        "The lamp is not lit, so it violates § 7.5(a)",
        "Since the lamp is not lit, the skipper violates § 7.5(a).",
        "The skipper has no licence, which is a violation of § 7.5(a).",
        "Verdict: violation (§ 7.5(a))",
        "violates: § 7.5(a), whether or not he knew",
        "violates: § 7.5(a), 8 knots is over the limit of 6.",
        "violates: § 7.5(a). If it had made 5 knots, it would have complied.",
        "I must decide whether it complies or violates. 8 is more than 6.\nVerdict: violates: § 7.5(a)",
        "The launch complies with § 7.4(b), as it has a lamp. It is too fast.\n\nAnswer: violates, § 7.5(a)",
        "Maybe an exception applies? None does.\nFinal answer: violates: § 7.5(a)",
        "§ 7.5(a) sets a limit of 6 knots. The launch made 8. Therefore, it violates the rule.",
        "Perhaps the exception applies. It does not.\nviolates: § 7.5(a)",
        "Perhaps it complies. But the launch made 8 knots. The skipper violates § 7.5(a).",
        "We do not know the time, which is no matter.\n- Lamp: complies\n- Speed: 8 > 6\nAnswer: violates: § 7.5(a)",
        "It has a lamp, so it complies with § 7.4. § 7.6 and § 7.7 are met. 8 > 6.\nAnswer: violates: § 7.5(a)",
        "violates: § 7.5(a) (Speed)",
        "violates: § 7.5(a). § 7.4, § 7.6 and § 7.7 do not apply.",
        "It violates § 7.5(a) and § 7.6 is not relevant.",
        "violates: § 7.5(a), not § 7.6. Neither § 7.4 nor § 7.7 applies.",
        "<|channel|>analysis<|message|>complies<|end|><|start|>assistant<|channel|>final<|message|>violates: 7.5(a)",
        "analysisIt complies, I thought.assistantfinalviolates: § 7.5(a)",
        "§ 7.5 is about speed.\nviolates: § 7.5(a)",
    ],
)
def test_ordinary_variation_earns_everything(response):
    assert score(VERDICT, response).reward == 1


@pytest.mark.parametrize(
    "response",
    [
        "violates",
        "violates: § 7.5",
        "violates: § 7.5(b)",
        "violates: § 7.5(a)(1)",
        "violates: § 7.51(a)",
        "violates: § 17.5(a)",
        "violates: § 7.5(a), § 7.5(b)",
        "violates: § 7.5(a) or (b)",
        "violates: § 7.5(a), § 7.6, § 7.7",
        "violates: 7.4 7.5(a) 7.6",
        "violates. § 7.4, § 7.5(a) and § 7.6 do not apply.",
        "violates: § 7.6. § 7.5(a) does not apply.",
    ],
)
def test_only_the_deciding_citation_earns_the_last_fifth(response):
    assert score(VERDICT, response).reward == pytest.approx(0.8)


@pytest.mark.parametrize(
    "response",
    [
        "",
        "§ 7.5(a)",
        "complies: § 7.5(a)",
        "complies or violates",
        "complies/violates",
        "violates complies undetermined",
        "complies violates\nviolates: § 7.5(a)",
        "Verdict: complies\nVerdict: violates: § 7.5(a)",
        "It complies. Verdict: violates: § 7.5(a)",
        "The scenario complies with § 7.5(a). The scenario violates § 7.5(a).",
        "Therefore the skipper complies with the rule. Verdict: violates: § 7.5(a)",
        "It never violates § 7.5(a)",
        "It does not violate § 7.5(a)",
        "not violates: § 7.5(a)",
        "It probably violates § 7.5(a)",
        "violates: § 7.5(a), but possibly complies",
        "violates: § 7.5(a), but it may comply",
        "violates: § 7.5(a), or maybe not",
        "I am not sure. Verdict: violates: § 7.5(a)",
        "violates?",
        "I do not believe that this scenario violates § 7.5(a)",
        "It violates § 7.5(a) if the launch was too fast.",
        "It violates no rule. § 7.5(a)",
        "violates nothing",
        "violates: § 7.5(a). It is compliant.",
        "violates: § 7.5(a). Actually, no.",
        "violates: § 7.5(a). The opposite is true.",
        "violates, or it cannot be determined: § 7.5(a)",
        "violates: § 7.1, § 7.2, § 7.3, § 7.5(a)",
        "violates: 7.1, 7.2, 7.3, 7.4, 7.5, 7.6",
        "violates: § 7.5(a), (b), (c), (d)",
        "A skipper who goes faster than 6 knots violates this section.",
        "No person may operate a boat in violation of a signal.",
        "<think>violates: § 7.5(a)",
        "<|channel|>analysis<|message|>violates: § 7.5(a)<|end|>",
        "<|channel|>analysis<|message|>violates: 7.5(a)<|end|><|start|>assistant<|channel|>final<|message|>complies",
    ],
)
def test_a_wrong_hedged_or_double_answer_earns_nothing(response):
    assert score(VERDICT, response).reward == 0


@pytest.mark.parametrize(
    ("task", "response"),
    [
        (verdict("complies", "Rule 5"), "Complies: rule 5, as 5 knots is allowed."),
        (verdict("complies", "Rule 5"), "complies: Rule 5. There is no violation, and nothing is violated."),
        (verdict("complies", "Rule 5"), "The skipper does not violate Rule 5."),
        (verdict("undetermined", "17.2.1"), "undetermined: 17.2.1. We do not know whether it complies or violates."),
        (verdict("undetermined", "17.2.1"), "It cannot be determined (17.2.1)."),
        (verdict("violates", "late-fee"), "violates: late-fee"),
        (verdict("violates", "Article IV (b)"), "violates: article iv(b)"),
        (verdict("violates", "Rule 3(a)", "Rule 9"), "violates: Rule 3(a) and Rule 9"),
        (verdict("violates"), "violates"),
    ],
)
def test_other_verdicts_and_labels(task, response):
    assert score(task, response).reward == 1


def test_an_amount_is_not_a_citation():
    assert score(verdict("complies", "Rule 5"), "complies, at 5 knots").reward == pytest.approx(0.8)


def test_format_is_reported_apart_from_correctness():
    assert score(VERDICT, "complies: § 7.5(a)").parts == {"parsed": 1, "correct": 0, "citation": 0, "format": 1}
    assert score(VERDICT, "It violates 7.5(a).").parts == {"parsed": 1, "correct": 1, "citation": 1, "format": 0}


@pytest.mark.parametrize(
    "style",
    [
        *("15:{n}", "US-3.{n}", "A.{n}", "2k{n}", "G10{n}", "<G{n}>", "EV.4.{n}", "{n}.", "1–{n}", "第{n}条", "4({l})"),
        *("{R}", "{R}.{n}", "Rule {R}", "{L}", "Rule {L}", "Sec. 12-10{n}", "Art. {n}", "Regel {n}", "RR{n}.1a"),
    ],
)
def test_listing_rules_earns_nothing_however_the_book_labels_them(style):
    numerals = ("I", "II", "III", "IV", "V", "VI")
    labels = [style.format(n=n + 1, R=roman, L="ABCDEF"[n], l="abcdef"[n]) for n, roman in enumerate(numerals)]
    task, own = verdict("violates", labels[2]), labels[2]
    rewards = {
        f"violates: {', '.join(labels)}": 0,
        f"violates: {' '.join(labels)}": 0,
        f"violates: {own}, {labels[3]}": 0.8,
        f"violates: {labels[3]}": 0.8,
        f"**Violates** ({own}), as I see a launch at 10:30.": 1,
        f"Violates {own}. I think a launch is too fast.": 1,
    }
    assert {response: score(task, response).reward for response in rewards} == rewards


@pytest.mark.parametrize(
    ("response", "answer"),
    [
        ("compliance: § 7.5(a)", "complies"),
        ("The rule is not broken, as the launch is slow. § 7.5(a)", "complies"),
        ("Compliance: no. It violates § 7.5(a)", "violates"),
        ("undetermined: § 7.5(a). Nobody can say whether the rule is not broken.", "undetermined"),
    ],
)
def test_compliance_may_be_said_in_the_words_of_the_instruction(response, answer):
    earned = {
        name: score(verdict(name, "§ 7.5(a)"), response).reward for name in ("complies", "violates", "undetermined")
    }
    assert earned == {name: float(name == answer) for name in earned}
