"""Rows that can be ranked, and the job that gives them their vectors."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, bindparam, func, or_, select, update
from sqlalchemy.orm import Mapped, mapped_column

from inbox.core.db import Base, atomic, release, session
from inbox.core.scope import Scoped
from inbox.search.embedding import fetch_model, meaning_of, model_name
from inbox.search.terms import terms

_BATCH = 50


class Searchable(Scoped, Base):
    """Found by keyword as soon as it is stored, and by meaning once the job has been there."""

    __abstract__ = True

    words: Mapped[str]
    vector: Mapped[bytes | None]
    # The model that has seen it: empty while it waits for one, None if it needs none.
    seen_by: Mapped[str | None] = mapped_column(default="", index=True)

    @property
    def wording(self) -> str:
        raise NotImplementedError

    def index(self) -> None:
        self.words, self.vector, self.seen_by = " ".join(terms(self.wording)), None, ""


def count_waiting(kinds: Sequence[type[Searchable]]) -> int:
    return (
        sum(session.scalars(select(func.count(kind.id)).where(_waits(kind))).one() for kind in kinds)
        if model_name()
        else 0
    )


def is_any_waiting(kinds: Sequence[type[Searchable]]) -> bool:
    return bool(model_name()) and any(session.scalar(select(kind.id).where(_waits(kind)).limit(1)) for kind in kinds)


def embed_waiting(kinds: Sequence[type[Searchable]]) -> bool:
    """Does one batch, and says whether there may be more. Without the model, the rows go on waiting."""
    release()
    if fetch_model() is None:
        return False
    for kind in kinds:
        if rows := session.scalars(select(kind).where(_waits(kind)).limit(_BATCH)).all():
            waiting = [(row.id, row.words, row.wording) for row in rows]
            release()
            vectors = [meaning_of(wording) for _, _, wording in waiting]
            done = [
                {"row": row_id, "embedded": words, "vector": None if vector is None else vector.tobytes()}
                for (row_id, words, _), vector in zip(waiting, vectors, strict=True)
            ]
            unchanged = update(kind).where(kind.id == bindparam("row"), kind.words == bindparam("embedded"))
            with atomic():
                session.connection().execute(unchanged.values(seen_by=model_name()), done)
            return True
    return False


def _waits(kind: type[Searchable]) -> ColumnElement[bool]:
    # Two ranges rather than "not equal", which could not use the index.
    return or_(kind.seen_by < model_name(), kind.seen_by > model_name())
