"""Counts for rate limits that all nodes share, in PostgreSQL."""

from datetime import datetime, timedelta
from typing import Any

from limits.storage import Storage
from sqlalchemy import BigInteger, Executable, Integer, case, delete, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Mapped, mapped_column

from inbox.core import clock
from inbox.core.db import Base, atomic, db, session
from inbox.core.secret import keyed_hash


class RateCount(Base):
    __tablename__ = "rate_counts"

    # From a keyed hash, since what is counted can be an email address.
    id: Mapped[int] = mapped_column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    count: Mapped[int]
    until: Mapped[datetime]


class SharedCounts(Storage):
    STORAGE_SCHEME: list[str] = ["regulars"]  # noqa: RUF012

    @property
    def base_exceptions(self) -> type[Exception]:
        return SQLAlchemyError

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        is_over, until = RateCount.until <= clock.now(), clock.now() + timedelta(seconds=expiry)
        new = insert(RateCount).values(id=_id(key), count=amount, until=until)
        known = {
            "count": case((is_over, amount), else_=RateCount.count + amount),
            "until": case((is_over, new.excluded.until), else_=RateCount.until),
        }
        return int(_run(new.on_conflict_do_update(index_elements=["id"], set_=known).returning(RateCount.count)))

    def get(self, key: str) -> int:
        return _run(select(RateCount.count).where(RateCount.id == _id(key), RateCount.until > clock.now())) or 0

    def get_expiry(self, key: str) -> float:
        return (_run(select(RateCount.until).where(RateCount.id == _id(key))) or clock.now()).timestamp()

    def check(self) -> bool:
        return bool(_run(select(1)))

    def reset(self) -> None:
        _run(delete(RateCount).returning(RateCount.id))

    def clear(self, key: str) -> None:
        _run(delete(RateCount).where(RateCount.id == _id(key)).returning(RateCount.id))


@atomic()
def drop_old_counts() -> None:
    session.execute(delete(RateCount).where(RateCount.until < clock.now()))


def _id(key: str) -> int:
    return int(keyed_hash("rate", key)[:15], 16)


def _run(statement: Executable) -> Any:
    """On a connection of its own, so that a refused request is counted too."""
    with db.engine.begin() as connection:
        return connection.scalar(statement)
