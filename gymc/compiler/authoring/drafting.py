"""Draft, check, second opinion, revise. Each round asks about every excerpt at once, so a book takes few rounds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gymc.compiler.authoring.author import Author
from gymc.compiler.authoring.draft_checks import CheckedDraft, Finding, check
from gymc.compiler.authoring.draft_prompt import draft_request
from gymc.compiler.authoring.excerpt_draft import DISPUTED, LEFT_OUT, ExcerptDraft
from gymc.compiler.authoring.fragments import NumberedExcerpt
from gymc.compiler.authoring.second_opinion import MOST_READINGS, Opinions, Quiz

MOST_CASES_ASKED = 150
"""In one request. An excerpt that is short gets fewer, since it was made short for a small model."""
MOST_SHOWN = 4
"""Disputed cases of one question that a revision is shown, and that the stored draft keeps."""
IN_DOUBT = "in doubt: a second opinion disagreed with it repeatedly"


@dataclass
class DraftReview:
    """One excerpt's draft, and what has been found of it."""

    draft: ExcerptDraft
    opinions: Opinions
    checked: CheckedDraft = field(default_factory=CheckedDraft)
    shown: set[str] = field(default_factory=set)
    """What the author has been told. A dispute that it has seen and let stand is not put to it again."""

    def objections(self) -> Iterator[str]:
        yield from dict.fromkeys(finding.message for finding in self.checked.findings)
        for quiz in self.checked.quizzes:
            if not self.opinions.is_cleared(quiz):
                disputes = [f"Rule {', '.join(quiz.rules)}: {case}" for case in dict.fromkeys(self.disputed(quiz))]
                yield from disputes if self.shown.isdisjoint(disputes) else ()
            for number in self.opinions.untested(quiz) if self.draft.replies == 1 else ():
                yield f"Rule {', '.join(quiz.rules)}: the reader finds a condition or exception in [{number}] untested."

    def disputed(self, quiz: Quiz) -> list[str]:
        return [
            f"{story} {quiz.question} The rule gives: {quiz.cases[story]}. The reader gave: {answer}. {why}".strip()
            for story, answer, why in self.opinions.disagreements(quiz)[:MOST_SHOWN]
        ]

    def close(self) -> ExcerptDraft:
        """Marks each rule that may not be used, and every rule that needs one. No single case is ever dropped."""
        rules = self.draft.rules
        for finding in self.checked.findings:
            for name in finding.rules:
                rules[name].setdefault(LEFT_OUT, f"failed a check: {finding.message}")
        for quiz in (quiz for quiz in self.checked.quizzes if not self.opinions.is_cleared(quiz)):
            cases = self.disputed(quiz)
            for name in quiz.rules:
                rules[name].setdefault(LEFT_OUT, IN_DOUBT if cases else "got no second opinion")
            rules[quiz.rules[0]] |= {DISPUTED: cases} if cases else {}
        failed = [name for name in rules if LEFT_OUT in rules[name]]
        for name, needed in self.draft.needs().items():
            for other in (other for other in failed if other in needed):
                rules[name].setdefault(LEFT_OUT, f"needs a rule that was left out: {other}")
        return self.draft


def draft_rules(
    excerpts: Sequence[NumberedExcerpt], author: Author, *, title: str, language: str, revisions: int
) -> list[ExcerptDraft]:
    """Without the excerpts that got no usable reply, which a later build asks about again."""
    reviews = [DraftReview(ExcerptDraft(excerpt), Opinions(excerpt)) for excerpt in excerpts]
    for turn in range(revisions + 1):
        due = [(review, found) for review in reviews if (found := list(review.objections())) or not turn]
        requests = [draft_request(review.draft, title, language, found) for review, found in due]
        then = f"Second opinions and up to {revisions} revisions follow, each round about as large." * (not turn)
        for (review, found), reply in zip(due, author.ask(requests, then), strict=True):
            problems = [reply.error] if reply.error else review.draft.take(reply.value, reply.model)
            review.draft.replies += 1
            review.shown.update(found)
            review.checked = check(review.draft, language) if review.draft.model else CheckedDraft()
            review.checked.findings[:0] = map(Finding, problems)
        hear(reviews, author, title, turn + 1)
    for turn in range(1, MOST_READINGS):
        hear(reviews, author, title, revisions + 1 + turn)
    return [review.close() for review in reviews if review.draft.model]


def hear(reviews: Sequence[DraftReview], author: Author, title: str, turn: int) -> None:
    """One round of second opinions, on the cases that are new, unanswered, or a rule's only disputed one."""
    batches: list[tuple[Opinions, list[tuple[Quiz, Sequence[str]]]]] = []
    for review in reviews:
        room, most = 0, min(MOST_CASES_ASKED, 10 + review.draft.excerpt.words // 8)
        for quiz in review.checked.quizzes:
            if stories := review.opinions.due(quiz):
                if room <= 0:
                    batches.append((review.opinions, []))
                    room = most
                batches[-1][1].append((quiz, stories))
                room -= len(stories)
    replies = author.ask([opinions.request(asked, title, turn) for opinions, asked in batches])
    for (opinions, asked), reply in zip(batches, replies, strict=True):
        opinions.take(asked, reply.value)
