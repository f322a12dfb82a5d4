"""Fits the model to the examples in `languages/*/statements/` at first use, and asks it."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import resources
from typing import NamedTuple

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.judge.candidates import JUDGED_FIELDS, candidates
from inbox.ai.builtin.judge.features import features
from inbox.ai.builtin.stance import Mention
from inbox.ai.builtin.vocabulary import languages

_ROUNDS = 60
_STEP = 0.2
_SHRINKAGE = 3.0


class Example(NamedTuple):
    features: list[str]
    is_kept: bool


def belief(chat: Chat, field: str, mention: Mention) -> float:
    """From 0 to 1: how likely the value is the customer's own lasting choice for this field."""
    weights = _weights()
    seen = features(field, mention, chat.question_before(mention.message.turn))
    return 1 / (1 + math.exp(-math.fsum(weights.get(feature, 0) for feature in seen)))


@cache
def _weights() -> dict[str, float]:
    return _fit(example for field in JUDGED_FIELDS for example in _examples(field))


def _examples(field: str) -> Iterator[Example]:
    """A line is `question > message` or a message, with braces around what is to be kept, if anything is."""
    for code, language in languages().items():
        file = resources.files("inbox.ai.builtin").joinpath("languages", code, "statements", f"{field}.txt")
        for line in file.read_text("utf-8").splitlines() if file.is_file() else ():
            asked, _, marked = line.rpartition(" > ")
            question = Message(asked, expected=language).clauses if asked else []
            message = Message(marked.replace("{", "").replace("}", ""), expected=language)
            kept = message.words_within(marked.find("{"), marked.find("}") - 1)
            for mention in candidates(field, message, question):
                is_kept = mention.start < kept.stop and kept.start < mention.end
                yield Example(features(field, mention, question), is_kept)


def _fit(examples: Iterable[Example]) -> dict[str, float]:
    """Logistic regression, with a step for each feature that shrinks as its gradients add up."""
    import numpy as np

    seen, labels = zip(*examples, strict=True)
    index: dict[str, int] = {}
    columns = np.array([index.setdefault(feature, len(index)) for row in seen for feature in row])
    rows = np.repeat(np.arange(len(seen)), [len(row) for row in seen])
    wanted = np.array(labels, dtype=float)
    weights, travelled = np.zeros(len(index)), np.full(len(index), 1e-6)
    for _ in range(_ROUNDS):
        errors = 1 / (1 + np.exp(-np.bincount(rows, weights[columns]))) - wanted
        gradient = np.bincount(columns, errors[rows]) + _SHRINKAGE * weights
        travelled += gradient**2
        weights -= _STEP * gradient / np.sqrt(travelled)
    return dict(zip(index, weights.tolist(), strict=True))
