"""Put an author's stories in place of the built-in wording: narrate, read back, and keep what agrees."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from gymc.compiler.authoring.narration import narrated, narration_request, slot_fault
from gymc.compiler.authoring.read_back import ReadBack
from gymc.compiler.authoring.story_file import Story, untold_story
from gymc.compiler.authoring.story_tasks import story_drafts
from gymc.compiler.scenarios.queries import Query
from gymc.compiler.scenarios.story_cases import TwinSet, answers_of, twin_sets
from gymc.compiler.tasks.draft import Draft
from gymc.compiler.tasks.topic import Topic
from gymc.endpoints.structured.json_client import JsonClient
from gymc.endpoints.structured.json_requests import JsonReply, JsonRequest
from gymc.seeds import digest, random_for
from gymc.store.files import json_lines

ACCEPTED = "accepted"
OUT_OF_DATE = "its rule has changed"
MOST_RULES = 3
"""Rules that are judged together get a share of stories each, up to this many shares."""
Replies = Callable[[Sequence[JsonRequest]], Sequence[JsonReply | None]]


@dataclass(frozen=True)
class _Subject:
    topic: Topic
    query: Query
    asks: str


class Storyteller:
    """With no `client`, only the `stored` stories are told."""

    def __init__(
        self, stored: Sequence[Story], client: JsonClient | None, title: str, seed: int, per_rule: int = 3
    ) -> None:
        self._stories = {story.id: story for story in stored}
        self._client, self._title, self._seed, self._per_rule = client, title, seed, per_rule
        self._current: set[str] = set()
        """The ids of the stories that fit the rules."""

    def requests(self, drafts: Sequence[Draft]) -> list[JsonRequest]:
        """What `retold` would ask for next, so that it can go out with another step's requests."""
        if (client := self._client) is None:
            return []
        return self._write(_subjects(drafts), lambda requests: [client.stored(request) for request in requests])

    def retold(self, drafts: Sequence[Draft]) -> list[Draft]:
        """A query with no story keeps its built-in wording. Raises whatever `JsonClient.ask` raises."""
        subjects = _subjects(drafts)
        if self._client:
            self._write(subjects, self._client.ask)
        told = {}
        for subject in subjects if self._per_rule else ():
            sets = list(self._fitting(subject))
            self._current.update(story.id for story, _ in sets)
            if new := [d for each in sets for d in story_drafts(subject.topic, subject.query, *each, self._seed)]:
                told[subject.query] = new
        kept = [draft for draft in drafts if draft.query not in told]
        return kept + [draft for new in told.values() for draft in new]

    def text(self) -> str:
        """The content of `authored/stories.jsonl`. Stories that are out of date stay, in case a rule is put back."""
        return json_lines(self._stories.values())

    def models(self) -> set[str]:
        return {story.model for story in self._stories.values() if story.id in self._current and story.text}

    def counts(self) -> dict[str, int]:
        """How many versions of stories were accepted, and how many were dropped for each reason."""
        counts = Counter[str]()
        for story in self._stories.values() if self._per_rule else ():
            counts[ACCEPTED if story.id in self._current else OUT_OF_DATE] += sum(map(bool, story.versions))
            counts.update(story.dropped)
        return dict(sorted((+counts).items()))

    def _fitting(self, subject: _Subject) -> Iterator[tuple[Story, TwinSet]]:
        """A story outlives a change to its rule's logic for as long as its deciding fact decides."""
        for story in self._stories.values():
            twins = story.twins(subject.query.logic.program) if story.asks == subject.asks else None
            if twins and answers_of(subject.query, twins):
                if not (story.text and slot_fault(subject.query, story, twins)):
                    yield story, twins

    def _untold(self, subject: _Subject) -> list[tuple[Story, TwinSet]]:
        """The seed has no part in these, so that another seed asks for nothing again."""
        wanted, own = self._per_rule * min(len(subject.topic.own), MOST_RULES), subject.topic.own
        if (missing := wanted - len(list(self._fitting(subject)))) <= 0:
            return []
        sets = twin_sets(subject.query, wanted, random_for("stories", subject.asks))
        stories = [
            (untold_story(subject.query.logic.program, own[0].label, subject.asks, twins, sets[:at].count(twins)), twins)
            for at, twins in enumerate(sets)
        ]
        return [each for each in stories if each[0].id not in self._stories][:missing]

    def _write(self, subjects: Sequence[_Subject], replies_to: Replies) -> list[JsonRequest]:
        """Stores each story whose replies are all there, and returns the requests that have none yet."""
        plans = [(subject, sets) for subject in subjects if (sets := self._untold(subject))]
        requests = [narration_request(each.query, self._title, each.topic.passage, sets) for each, sets in plans]
        waiting, readers = [], []
        for (subject, sets), request, reply in zip(plans, requests, replies_to(requests), strict=True):
            if reply is None:
                waiting.append(request)
            elif reply.model:  # A request that no model answered is sent again by the next build.
                stories = narrated(subject.query, subject.topic.passage, sets, reply)
                rows = [(story, twins) for story, (_, twins) in zip(stories, sets, strict=True)]
                readers.append(ReadBack(subject.query, self._title, rows))
        replies = iter(replies_to([request for reader in readers for request in reader.requests]))
        for reader in readers:
            own = [next(replies) for _ in reader.requests]
            waiting += (request for request, reply in zip(reader.requests, own, strict=True) if reply is None)
            if len(answered := [reply for reply in own if reply and reply.model]) == len(own):
                self._stories |= {story.id: story for story in reader.checked(answered)}
        return waiting


def _subjects(drafts: Sequence[Draft]) -> list[_Subject]:
    topics = {draft.query: draft.topic for draft in drafts if draft.query and draft.topic}
    return [
        _Subject(topic, query, digest(query.family, [rule.label for rule in topic.own], query.question)[:12])
        for query, topic in topics.items()
        if query.family != "compute" and query.logic.node.variables
    ]
