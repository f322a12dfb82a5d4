"""What a message resembles, among the example sentences in each language's `topics/` folder."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.guessing import DEFAULT_LANGUAGE
from inbox.ai.builtin.story.classifier import Classifier
from inbox.ai.builtin.story.issues import GENERAL, ISSUES
from inbox.privacy.words import words

# Greetings, thanks, personal details and all else that turns up whatever a chat is about.
CHATTER = "none"
# A message that runs on has long since said what it is about.
_MOST_WORDS = 120


class Example(NamedTuple):
    # The name of an issue, a topic or CHATTER.
    heading: str
    words: list[str]

    @property
    def topic(self) -> str:
        return ISSUES[self.heading].topic if self.heading in ISSUES else self.heading


class _Model:
    def __init__(self, labelled: Sequence[tuple[str, list[str]]]) -> None:
        self._names = list(dict.fromkeys(name for name, _ in labelled))
        targets = np.array([[name == other for other in self._names] for name, _ in labelled], np.float64)
        self._classifier = Classifier([text for _, text in labelled], targets) if labelled else None

    def scores(self, text: Sequence[str]) -> dict[str, float]:
        if self._classifier is None:
            return {}
        return dict(zip(self._names, self._classifier.scores(text[:_MOST_WORDS]).tolist(), strict=True))


def topics_like(message: Message, part: slice = slice(None)) -> dict[str, float]:
    """A score for each topic and for CHATTER. Empty in a language that has no examples."""
    return _topic_model(_code(message)).scores(message.words[part])


def issues_like(message: Message, topic: str) -> dict[str, float]:
    """A score for each of the topic's headings."""
    return _issue_model(_code(message), topic).scores(message.words)


def examples(code: str) -> Iterator[Example]:
    folder = resources.files("inbox.ai.builtin").joinpath("languages", code, "topics")
    for file in sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else ():
        heading = ""
        for line in file.read_text("utf-8").splitlines() if file.name.endswith(".txt") else ():
            if line.startswith("["):
                heading = line.strip("[] ")
            elif not line.startswith("#") and (text := words(line)):
                if heading not in (*ISSUES, *GENERAL, CHATTER):
                    raise ValueError(f"{code}/topics/{file.name}: [{heading}] is no issue or topic")
                yield Example(heading, text)


def _code(message: Message) -> str:
    return message.language.code if message.language else DEFAULT_LANGUAGE


@cache
def _topic_model(code: str) -> _Model:
    return _Model([(example.topic, example.words) for example in _loaded(code)])


@cache
def _issue_model(code: str, topic: str) -> _Model:
    return _Model([example for example in _loaded(code) if example.topic == topic])


@cache
def _loaded(code: str) -> tuple[Example, ...]:
    return tuple(examples(code))
