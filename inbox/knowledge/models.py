from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from inbox.core import clock
from inbox.core.db import Base
from inbox.core.scope import Scoped
from inbox.search.searchable import Searchable


class Article(Scoped, Base):
    __tablename__ = "articles"

    title: Mapped[str]
    body: Mapped[str]
    # An internal article never reaches a customer or the AI agent.
    is_public: Mapped[bool]
    updated_at: Mapped[datetime] = mapped_column(default=clock.now)


class Passage(Searchable):
    """A part of an article, short enough to answer with."""

    __tablename__ = "passages"

    article_id: Mapped[int] = mapped_column(ForeignKey("articles.id", ondelete="CASCADE"), index=True)
    heading: Mapped[str]
    text: Mapped[str]

    article: Mapped[Article] = relationship()

    @property
    def wording(self) -> str:
        return f"{self.article.title}. {self.heading}\n{self.text}"
