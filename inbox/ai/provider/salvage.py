"""Finds the JSON in whatever a model wrote around it, and the finished items of JSON that breaks off."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

_STRING = r'"(?:[^"\\]|\\.)*+(?:"|\\?\Z)'
_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}}]", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
_OPENING = re.compile(r'\{\s*+"|\[\s*+\{')
_THINKING_STARTS = re.compile(r"<think(?:ing)?>", re.IGNORECASE)
_THINKING_ENDS = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
_CLOSING = {"{": "}", "[": "]"}
# These bound the work that a reply full of brackets can cause.
_DEEPEST = 8
_MOST_ATTEMPTS = 200


class Found(NamedTuple):
    value: object
    is_whole: bool


def without_thinking(reply: str) -> str:
    """The answer alone: a model's reasoning holds drafts that it went on to reject."""
    reply = reply.strip()
    if reply.startswith(("{", "[", "```")):
        return reply
    # Some chat templates write the opening tag themselves, so that the reply has only the closing one.
    answer = _THINKING_ENDS.split(reply)[-1]
    return _THINKING_STARTS.split(answer, maxsplit=1)[0].strip()


def unfenced(answer: str) -> str:
    return answer.strip("`").removeprefix("json").strip()


def json_values(answer: str) -> Iterator[Found]:
    """The outermost objects and lists of objects. Inside one that is malformed, the ones that are not."""
    position = 0
    for _ in range(_MOST_ATTEMPTS):
        if not (opening := _OPENING.search(answer, position)):
            return
        end, unclosed = _last_safe_end(answer, opening.start())
        source = answer[opening.start() : end] + unclosed
        try:
            value = json.loads(_TRAILING_COMMA.sub(r"\1", source), strict=False)
        except ValueError:
            position = opening.start() + 1
        else:
            position = end
            yield Found(value, is_whole=not unclosed)


def _last_safe_end(answer: str, start: int) -> tuple[int, str]:
    """Where the value or its last finished item ends, and the brackets that are then missing.

    Half an item is never used: a fact cut off before "retires" would say the opposite of what was meant.
    """
    expected = ""
    safe = (start, "")
    for token in _TOKEN.finditer(answer, start):
        if token[0] in _CLOSING:
            expected = _CLOSING[token[0]] + expected
            if len(expected) > _DEEPEST:
                break
        elif token[0] in ("}", "]"):
            if token[0] != expected[0]:
                break
            expected = expected[1:]
            if not expected:
                return token.end(), ""
            if "}" not in expected[:-1]:
                safe = (token.end(), expected)
    return safe
