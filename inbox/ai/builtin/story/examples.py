"""What a message resembles, among each language's example sentences: those in `topics/` and `endings.txt`."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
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
_BUSINESS_ENDINGS = ("handed", "open", "done")
_CUSTOMER_ENDINGS = ("waiting", "content")


class Example(NamedTuple):
    # The name of an issue, a topic, CHATTER or an ending.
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
    """A score for each of the topic's issues."""
    return _issue_model(_code(message), topic).scores(message.words)


def endings_like(message: Message, *, is_customer: bool) -> dict[str, float]:
    """A score for each way in which this speaker can leave a matter."""
    return _ending_model(_code(message), _CUSTOMER_ENDINGS if is_customer else _BUSINESS_ENDINGS).scores(message.words)


@cache
def topic_examples(code: str) -> tuple[Example, ...]:
    folder = _folder(code) / "topics"
    files = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    return tuple(example for file in files for example in _read(file, {*ISSUES, *GENERAL, CHATTER}))


def _read(file: Traversable, headings: Collection[str]) -> Iterator[Example]:
    if not file.is_file() or not file.name.endswith(".txt"):
        return
    heading = ""
    for line in file.read_text("utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[] ")
        elif not line.startswith("#") and (text := words(line)):
            if heading not in headings:
                raise ValueError(f"{file} has an unknown heading: [{heading}]")
            yield Example(heading, text)


def _folder(code: str) -> Traversable:
    return resources.files("inbox.ai.builtin") / "languages" / code


def _code(message: Message) -> str:
    return message.language.code if message.language else DEFAULT_LANGUAGE


@cache
def _topic_model(code: str) -> _Model:
    return _Model([(example.topic, example.words) for example in topic_examples(code)])


@cache
def _issue_model(code: str, topic: str) -> _Model:
    """Examples under a topic's own name are unsorted, except under "Other", where they fit no issue."""
    examples = [example for example in topic_examples(code) if example.topic == topic]
    return _Model([example for example in examples if example.heading in ISSUES or topic == "Other"])


@cache
def _ending_model(code: str, headings: tuple[str, ...]) -> _Model:
    examples = _read(_folder(code) / "endings.txt", (*_BUSINESS_ENDINGS, *_CUSTOMER_ENDINGS))
    return _Model([example for example in examples if example.heading in headings])
