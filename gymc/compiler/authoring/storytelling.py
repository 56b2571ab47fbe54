"""Put an author's stories in place of the built-in wording: narrate, read back, and keep what agrees."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice
from pathlib import Path

from gymc.compiler.authoring.author import Author, Authoring
from gymc.compiler.authoring.narration import narrated, narration_request, slot_fault
from gymc.compiler.authoring.read_back import ReadBack
from gymc.compiler.authoring.story_file import STORIES, Story, asks_of, untold_story
from gymc.compiler.authoring.story_tasks import story_drafts
from gymc.compiler.rules.judge import Bench
from gymc.compiler.scenarios.queries import Query
from gymc.compiler.scenarios.story_cases import TwinSet, answers_of, twin_sets
from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.topic import Topic
from gymc.config import BuildConfig
from gymc.seeds import random_for
from gymc.store.files import json_lines, read_models

ACCEPTED = "accepted"
OUT_OF_DATE = "its rule has changed"
MOST_RULES = 3
"""Rules that are judged together get a share of stories each, up to this many shares."""
MOST_JOINT_FACTS = 4


@dataclass(frozen=True)
class _Subject:
    topic: Topic
    query: Query
    wanted: int
    """How many sets of twins."""

    @cached_property
    def asks(self) -> str:
        return asks_of(self.query.family, (rule.label for rule in self.topic.own), self.query.question)


class Storyteller:
    """Keeps `stories.jsonl` of `authoring` up to date. With no author, only the stories that it holds are told."""

    def __init__(self, authoring: Authoring, title: str, config: BuildConfig) -> None:
        stored = read_models(Story, Path(authoring.folder, STORIES)) if STORIES in authoring.files else []
        self._stories = {story.id: story for story in stored}
        self._authoring, self._title, self._config = authoring, title, config
        self._current: set[str] = set()
        """The ids of the stories that fit the rules."""

    def retold(self, drafts: Sequence[Draft]) -> list[Draft]:
        """A query with no story keeps its built-in wording. Raises whatever `Author.ask` raises."""
        author = self._authoring.author
        if not self._config.stories_per_rule or not (author or self._stories):
            return list(drafts)
        subjects, told = _subjects(drafts, self._config.stories_per_rule), {}
        if author:
            self._write(subjects, author)
        for subject in subjects:
            sets, new = list(self._fitting(subject)), list[Draft]()
            self._current.update(story.id for story, _ in sets)
            for story, twins in sets:
                new += story_drafts(subject.topic, self._posed(subject.query, story), story, twins, self._config.seed)
            if new:
                told[subject.query] = new
        kept = [draft for draft in drafts if draft.query not in told]
        return kept + [draft for new in told.values() for draft in new]

    def _posed(self, query: Query, story: Story) -> Query:
        """People ask "was that all right?" and expect yes or no, so half the stories of a duty are put that way."""
        share = 1.0 if not self._config.makes("verdict") else 0.5 if self._config.makes("question") else 0.0
        is_plain = query.family == "verdict" and random_for(story.id).random() < share
        return Query.of_conduct("question", query.logic) if is_plain and isinstance(query.logic, Bench) else query

    def counts(self) -> dict[str, int]:
        """How many versions of stories were accepted, and how many were dropped for each reason."""
        counts = Counter[str]()
        for story in self._stories.values() if self._config.stories_per_rule else ():
            counts[ACCEPTED if story.id in self._current else OUT_OF_DATE] += sum(map(bool, story.versions))
            counts.update(story.dropped)
        return dict(sorted((+counts).items()))

    def _fitting(self, subject: _Subject) -> Iterator[tuple[Story, TwinSet]]:
        """A story outlives a change to its rule's logic for as long as its deciding fact decides."""
        for story in self._stories.values():
            twins = story.twins(subject.query.logic.program) if story.asks == subject.asks else None
            if (
                twins
                and answers_of(subject.query, twins)
                and not (story.text and slot_fault(subject.query, story, twins))
            ):
                yield story, twins

    def _untold(self, subject: _Subject) -> list[tuple[Story, TwinSet]]:
        """The seed has no part in these, so that another seed asks for nothing again."""
        if (missing := subject.wanted - len(list(self._fitting(subject)))) <= 0:
            return []
        program, label = subject.topic.program, subject.topic.own[0].label
        sets = twin_sets(subject.query, subject.wanted, random_for("stories", subject.asks))
        stories = [
            untold_story(program, label, subject.asks, each, sets[:at].count(each)) for at, each in enumerate(sets)
        ]
        return [each for each in zip(stories, sets, strict=True) if each[0].id not in self._stories][:missing]

    def _write(self, subjects: Sequence[_Subject], author: Author) -> None:
        """Two rounds. Where no model answered a request, nothing is stored, and the next build asks again."""
        plans = [(subject, sets) for subject in subjects if (sets := self._untold(subject))]
        requests = [narration_request(each.query, self._title, each.topic.passage, sets) for each, sets in plans]
        narrations, readers = author.ask(requests, "Up to three times as many short ones then read them back."), []
        for (subject, sets), reply in zip(plans, narrations, strict=True):
            if reply.model:
                stories = narrated(subject.query, subject.topic.passage, sets, reply)
                rows = [(story, twins) for story, (_, twins) in zip(stories, sets, strict=True)]
                readers.append(ReadBack(subject.query, self._title, rows))
        replies = iter(author.ask([request for reader in readers for request in reader.requests]))
        for reader in readers:
            own = list(islice(replies, len(reader.requests)))
            if all(reply.model for reply in own):
                self._stories |= {story.id: story for story in reader.checked(own)}
        if readers:  # Stories that are out of date stay, in case their rule is put back.
            self._authoring.files[STORIES] = json_lines(self._stories.values())


def _subjects(drafts: Sequence[Draft], per_rule: int) -> list[_Subject]:
    topics = {draft.query: draft.topic for draft in drafts if draft.query and draft.topic}
    single = [
        _Subject(topic, query, per_rule * min(len(topic.own), MOST_RULES))
        for query, topic in topics.items()
        if query.family != "compute" and query.logic.node.variables
    ]
    return single + list(_joint(single, math.ceil(per_rule / 2)))


def _joint(subjects: Sequence[_Subject], wanted: int) -> Iterator[_Subject]:
    """For each provision of a document, its duties with the fewest facts, judged together."""
    duties: dict[str, list[_Subject]] = {}
    for each in subjects:
        if each.query.family == "verdict" and len(each.topic.shown) == 1 and (anchor := each.topic.own[0].anchor):
            duties.setdefault(anchor.provision, []).append(each)
    for own in duties.values():
        fewest = sorted(own, key=_fact_count)[:MOST_RULES]
        totals = accumulate(map(_fact_count, fewest))
        chosen = [each for each, total in zip(fewest, totals, strict=True) if total <= MOST_JOINT_FACTS]
        if len(rules := [each.topic.own[0] for each in own if each in chosen]) > 1:
            topic = own[0].topic
            yield _Subject(topic.on(rules), Query("verdict", Bench(topic.program, rules)), wanted)


def _fact_count(subject: _Subject) -> int:
    return sum(subject.topic.program.variables[name].always is None for name in subject.query.logic.node.variables)
