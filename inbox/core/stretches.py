"""Searching from the newest row back, in ever longer stretches of ids.

A text index gives all matches or none. So one query for the newest few either fetches every match of a common word,
or passes the index by and reads every row in search of a rare one.
"""

from collections.abc import Iterator
from itertools import pairwise

from sqlalchemy import func, select

from inbox.core.db import Base, session
from inbox.core.scope import EVERY_WORKSPACE

_LENGTHS = (1000, 12_000, 150_000)


def stretches(model: type[Base], before: int) -> Iterator[tuple[int, int]]:
    """The lowest and highest id of each."""
    newest = session.scalar(select(func.max(model.id)), execution_options=EVERY_WORKSPACE) or 0
    top = min(before, newest + 1)
    for above, lowest in pairwise([top, *(top - length for length in _LENGTHS if length < top), 0]):
        yield lowest, above - 1
