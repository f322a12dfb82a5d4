"""Splits a chat to fit a small context. Sizes are in bytes as sent, which track tokens better than letters do."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from inbox.ai.provider.encoding import as_data
from inbox.ai.reading import Transcript

PART_BYTES = 8000
OVERLAP_BYTES = 800
# The number, the speaker and the punctuation around a message.
_LINE_BYTES = 24
_BREAKS = ("\n", ". ", "? ", "! ", "؟ ", "。", " ")


@dataclass(frozen=True, slots=True)
class Line:
    """A message, or the piece of one that begins at `start`."""

    turn: int
    start: int
    text: str


Part = tuple[Line, ...]


def split(transcript: Transcript) -> list[Part]:
    """Each part opens with a little of what came before it, so that an answer keeps its question."""
    first = _first_turn_to_read(transcript)
    before = [Line(number, 0, turn.text) for number, turn in enumerate(transcript.turns[:first])]
    parts: list[Part] = []
    for lines in _batches(transcript, first):
        parts.append(_rejoined([*_overlap(before), *lines]))
        before = lines
    return parts


def _first_turn_to_read(transcript: Transcript) -> int:
    starts = [len(transcript.turns)]
    if transcript.fields or transcript.wants_notes:
        starts.append(transcript.new_from)
    if transcript.summary_from is not None:
        starts.append(transcript.summary_from)
    return min(starts)


def _batches(transcript: Transcript, first: int) -> Iterator[list[Line]]:
    batch: list[Line] = []
    room = PART_BYTES
    for number, turn in enumerate(transcript.turns[first:], first):
        start = 0
        while start < len(turn.text):
            piece = _head(turn.text[start : start + PART_BYTES], room - _LINE_BYTES)
            if fits := start + len(piece) == len(turn.text):
                room -= _size(piece) + _LINE_BYTES
            else:
                # A message is cut only where moving it whole would leave much of this part empty.
                piece = _up_to_a_break(piece) if room > PART_BYTES // 4 else ""
            if piece:
                batch.append(Line(number, start, piece))
                start += len(piece)
            if not fits:
                yield batch
                batch, room = [], PART_BYTES
    if batch:
        yield batch


def _overlap(before: list[Line]) -> list[Line]:
    kept: list[Line] = []
    room = OVERLAP_BYTES
    for line in reversed(before):
        tail = _tail(line.text[-OVERLAP_BYTES:], room - _LINE_BYTES)
        if is_cut := tail != line.text:
            tail = tail.partition(" ")[2] or tail
        if tail:
            kept.append(Line(line.turn, line.start + len(line.text) - len(tail), tail))
            room -= _size(tail) + _LINE_BYTES
        if is_cut:
            break
    return kept[::-1]


def _rejoined(lines: list[Line]) -> Part:
    joined: list[Line] = []
    for line in lines:
        if joined and joined[-1].turn == line.turn:
            joined[-1] = Line(line.turn, joined[-1].start, joined[-1].text + line.text)
        else:
            joined.append(line)
    return tuple(joined)


def _up_to_a_break(text: str) -> str:
    for mark in _BREAKS:
        if (at := text.rfind(mark, len(text) * 3 // 4)) >= 0:
            return text[: at + len(mark)]
    return text


def _head(text: str, size: int) -> str:
    if _size(text) <= size:
        return text
    return text[: bisect_right(range(1, len(text) + 1), size, key=lambda length: _size(text[:length]))]


def _tail(text: str, size: int) -> str:
    length = bisect_right(range(1, len(text) + 1), size, key=lambda length: _size(text[-length:]))
    return text[len(text) - length :]


def _size(text: str) -> int:
    """Escaping makes pasted HTML up to six times as long."""
    return len(as_data(text).encode())
