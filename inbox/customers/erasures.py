"""Keyed marks of what was erased."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import bindparam, select

from inbox.core import clock
from inbox.core.db import session
from inbox.core.scope import workspace_id
from inbox.core.secret import keyed_hash
from inbox.customers.models import Erasure

# A kind (a `Proof` or "conversation") and a key of that kind.
Name = tuple[str, str]
_MARKS = select(Erasure).where(Erasure.digest.in_(bindparam("digests")))


def leave_marks(names: Iterable[Name], *, opted_out: bool) -> None:
    for digest in _digests(names):
        mark = session.scalar(select(Erasure).where(Erasure.digest == digest)) or Erasure(digest=digest)
        mark.at, mark.opted_out = clock.now(), opted_out or bool(mark.opted_out)
        session.add(mark)


def erased_at(*names: Name) -> datetime | None:
    return max((mark.at for mark in _marks(names)), default=None)


def had_opted_out(*names: Name) -> bool:
    return any(mark.opted_out for mark in _marks(names))


def lift_opt_out(names: Iterable[Name]) -> None:
    for mark in _marks(names):
        mark.opted_out = False


def _marks(names: Iterable[Name]) -> Iterable[Erasure]:
    return session.scalars(_MARKS, {"digests": list(_digests(names))})


def _digests(names: Iterable[Name]) -> set[str]:
    return {keyed_hash("erasure", f"{workspace_id()}\0{kind}\0{key}") for kind, key in names if key}
