"""Workspace scoping. Every query on a `Scoped` table sees the entered workspace only, and none before that."""

from typing import TypeVar

from sqlalchemy import ForeignKey, event
from sqlalchemy.orm import Mapped, ORMExecuteState, mapped_column, with_loader_criteria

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


def find(model: type[Row], row_id: int) -> Row:
    row = session.get(model, row_id) if 0 < row_id <= LARGEST_ID else None
    if row is None or getattr(row, "workspace_id", None) != workspace_id():
        raise NotFound("That is not here. It may have been deleted.")
    return row


@event.listens_for(db.session, "do_orm_execute")
def _limit_to_workspace(state: ORMExecuteState) -> None:
    if state.is_column_load or state.is_relationship_load or state.execution_options.get("every_workspace"):
        return
    if state.is_select or state.is_update or state.is_delete:
        entered = state.session.info.get("workspace_id", 0)
        state.statement = state.statement.options(
            with_loader_criteria(
                Scoped, lambda model: model.workspace_id == entered, include_aliases=True, propagate_to_loaders=False
            )
        )
