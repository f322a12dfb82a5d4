"""Times the built-in reader: start-up, chats a second on one core, and how the time grows with length."""

import json
import subprocess
import sys
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import cycle, islice
from pathlib import Path

from inbox.ai import builtin
from inbox.ai.reading import Transcript, Turn
from inbox.memory.check import check
from inbox.memory.fields import BUILT_IN
from inbox.memory.rehearsal import masked

CASES = Path(__file__).parent / "cases" / "practice.jsonl"
CHATS, MESSAGES = 100, 20
SHORT, LONG = 20_000, 200_000
NOW = datetime.now(UTC)

# Each is repeated to the length wanted. They aim at the parts of the reader that look back or ahead.
FILLERS = {
    "prose": "I ordered a lamp last week and it has not come. Could you check where it is? ",
    "addresses": "I live at 14 Elm Road, flat 2, sorry 41 not 14, ",
    "no punctuation": "i always pay cash and order two large pizzas at the marina branch not card ",
    "numbers": "12 345 6 78 ",
    "commas": "no, ",
    "one word": "a",
    "Arabic": "عنواني حي الروضة شارع ١٢ ودايما ادفع كاش، ",
}
FIRST_READING = """
import time
start = time.perf_counter()
from inbox.ai import builtin
builtin.yes_or_no("yes")
print(time.perf_counter() - start)
"""


def transcript_of(turns: Iterable[Turn]) -> Transcript:
    return Transcript(tuple(turns), BUILT_IN, summary_from=0)


def ordinary_chats() -> list[list[Turn]]:
    """The practice chats end to end, cut into chats of equal length."""
    cases = [json.loads(line) for line in CASES.read_text("utf-8").splitlines()]
    messages = [message for case in cases for message in case["messages"] if message["role"] != "note"]
    turns = cycle(Turn(message["role"], message["text"], NOW) for message in messages)
    return [list(islice(turns, MESSAGES)) for _ in range(CHATS)]


def seconds_to_read(transcripts: Iterable[Transcript]) -> float:
    start = time.process_time()
    for transcript in transcripts:
        builtin.read(transcript)
    return time.process_time() - start


def seconds_to_learn(chats: Iterable[list[Turn]]) -> float:
    start = time.process_time()
    for chat in chats:
        transcript = transcript_of(masked(chat))
        check(builtin.read(transcript), transcript)
    return time.process_time() - start


def long_chat(filler: str, length: int, *, as_one_message: bool) -> Transcript:
    texts = [filler] * (length // len(filler))
    return transcript_of(Turn("customer", text, NOW) for text in (["".join(texts)] if as_one_message else texts))


def main() -> None:
    first = subprocess.run([sys.executable, "-c", FIRST_READING], capture_output=True, text=True, check=True)
    print(f"Import and first reading: {float(first.stdout):.2f} s")
    chats = ordinary_chats()
    seconds_to_learn(chats)
    print(f"Read: {CHATS / seconds_to_read(map(transcript_of, chats)):.0f} chats of {MESSAGES} messages a second")
    print(f"Mask, read and check: {CHATS / seconds_to_learn(chats):.0f} a second")
    print(f"\nSeconds for {SHORT:,} and {LONG:,} characters; linear time makes the ratio {LONG // SHORT}")
    shapes = [(name, True) for name in FILLERS] + [("prose", False), ("addresses", False)]
    for name, as_one in shapes:
        short, long = (seconds_to_read([long_chat(FILLERS[name], n, as_one_message=as_one)]) for n in (SHORT, LONG))
        title = name if as_one else f"{name}, many messages"
        print(f"{title:26} {short:6.2f} {long:6.2f} {long / short:6.1f}")
