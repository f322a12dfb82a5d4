"""Workspace scoping. Every query on a `Scoped` table sees the entered workspace only, and none before that."""

from functools import cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import Executable, ForeignKey, Integer, Select, bindparam, event, select
from sqlalchemy.orm import Mapped, ORMExecuteState, QueryableAttribute, joinedload, mapped_column, with_loader_criteria

from inbox.core.db import Base, db, session
from inbox.core.errors import NotFound

EVERY_WORKSPACE = {"every_workspace": True}
LARGEST_ID = 2**31 - 1
Row = TypeVar("Row", bound=Base)


def enter(workspace_id: int) -> None:
    if session.info.get("workspace_id", workspace_id) != workspace_id:
        session.expunge_all()
    session.info["workspace_id"] = workspace_id


def workspace_id() -> int:
    entered: int = session.info["workspace_id"]
    return entered


class Scoped:
    workspace_id: Mapped[int] = mapped_column(ForeignKey("workspaces.id"), default=workspace_id, sort_order=-1)


def find(model: type[Row], row_id: int, *related: QueryableAttribute[Any]) -> Row:
    """What `related` names comes in the same query."""
    row: Row | None = session.scalar(_by_id(model, *related), {"id": row_id}) if 0 < row_id <= LARGEST_ID else None
    if row is None or getattr(row, "workspace_id", None) != workspace_id():
        raise NotFound("That is not here. It may have been deleted.")
    return row


@cache
def _by_id(model: type[Base], *related: QueryableAttribute[Any]) -> Select[Any]:
    return select(model).where(model.id == bindparam("id")).options(*map(joinedload, related))


_ENTERED = bindparam("entered", type_=Integer, callable_=lambda: session.info.get("workspace_id", 0))
_IN_WORKSPACE = with_loader_criteria(
    Scoped, lambda model: model.workspace_id == _ENTERED, include_aliases=True, propagate_to_loaders=False
)
# Building a query costs more than running it. One that a module keeps, with `bindparam` for its values, is built once.
_limited: WeakKeyDictionary[Executable, Executable] = WeakKeyDictionary()


@event.listens_for(db.session, "do_orm_execute")
def _limit_to_workspace(state: ORMExecuteState) -> None:
    if state.is_column_load or state.is_relationship_load or state.execution_options.get("every_workspace"):
        return
    if state.is_select or state.is_update or state.is_delete:
        if state.statement not in _limited:
            _limited[state.statement] = state.statement.options(_IN_WORKSPACE)
        state.statement = _limited[state.statement]
