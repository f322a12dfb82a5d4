from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from inbox.core import clock
from inbox.core.db import Base
from inbox.core.scope import Scoped
from inbox.search.searchable import Searchable


class AssistantSettings(Scoped, Base):
    __tablename__ = "assistant_settings"
    __table_args__ = (UniqueConstraint("workspace_id"),)

    instructions: Mapped[str] = mapped_column(default="")
    turn_cap: Mapped[int] = mapped_column(default=8)
    has_team_memory: Mapped[bool] = mapped_column(default=True)
    # Zero is no cap.
    team_memory_cap: Mapped[int] = mapped_column(default=0)


class TeamMemory(Searchable):
    __tablename__ = "team_memories"

    text: Mapped[str]
    stated_by: Mapped[str]
    stated_at: Mapped[datetime]
    # Rises with each new wording, so that earlier turns which hold the old one can be left out.
    version: Mapped[int] = mapped_column(default=0)

    @property
    def wording(self) -> str:
        return self.text


class TeamChat(Scoped, Base):
    __tablename__ = "team_chats"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    title: Mapped[str] = mapped_column(default="New chat")
    is_incognito: Mapped[bool] = mapped_column(default=False)
    active_at: Mapped[datetime] = mapped_column(default=clock.now)


class TeamTurn(Scoped, Base):
    """What a teammate wrote, and the answer. It refers to memories and articles by id, and holds no copy."""

    __tablename__ = "team_turns"

    chat_id: Mapped[int] = mapped_column(ForeignKey("team_chats.id", ondelete="CASCADE"), index=True)
    key: Mapped[str]
    said: Mapped[str]
    answer: Mapped[str] = mapped_column(default="")
    memory_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    passage_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    # Pairs of a verb and a memory's id.
    changes: Mapped[list[Any]] = mapped_column(JSON, default=list)
    # Pairs of id and version, for each memory that the turn stated or its answer was given.
    rests_on: Mapped[list[Any]] = mapped_column(JSON, default=list)
    at: Mapped[datetime] = mapped_column(default=clock.now)
