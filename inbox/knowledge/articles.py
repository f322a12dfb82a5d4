from collections.abc import Sequence

from sqlalchemy import delete, func, select
from sqlalchemy.orm import defer, joinedload

from inbox.accounts import audit
from inbox.accounts.roles import Actor
from inbox.core import clock, typed
from inbox.core.db import atomic, session
from inbox.core.errors import Refusal
from inbox.events.work import Work, enqueue_unless_waiting
from inbox.knowledge.markdown import passages
from inbox.knowledge.models import Article, Passage
from inbox.search.ranking import best

LONGEST_ARTICLE = 25_000
MOST_ARTICLES = 2000


def all_articles() -> Sequence[Article]:
    return session.scalars(select(Article).options(defer(Article.body)).order_by(func.lower(Article.title))).all()


@atomic()
def save_article(by: Actor, article: Article | None, *, title: str, body: str, is_public: bool) -> Article:
    title = typed.line(title, "The title", field="title")
    body = typed.paragraphs(body, "The article", field="body", longest=LONGEST_ARTICLE)
    if article is None and session.scalars(select(func.count(Article.id))).one() >= MOST_ARTICLES:
        raise Refusal(f"The knowledge base holds {MOST_ARTICLES:,} articles at most. Delete one first.")
    article = article or Article()
    article.title, article.body, article.is_public, article.updated_at = title, body, is_public, clock.now()
    session.add(article)
    session.flush()
    session.execute(delete(Passage).where(Passage.article_id == article.id))
    for heading, text in passages(body):
        passage = Passage(article=article, heading=heading, text=text)
        passage.index()
        session.add(passage)
    enqueue_unless_waiting(Work.EMBED)
    audit.record(by, f"Saved article {article.id} as {'public' if is_public else 'internal'}")
    return article


@atomic()
def delete_article(by: Actor, article: Article) -> None:
    audit.record(by, f"Deleted article {article.id}")
    session.delete(article)


def search_articles(query: str, *, internal_too: bool, limit: int, sure: bool = False) -> list[Passage]:
    """The best passage of each matching article, best first."""
    found = select(Passage.id, Passage.article_id, Passage.words, Passage.vector, Passage.seen_by).join(Article)
    rows = session.execute(found if internal_too else found.where(Article.is_public)).all()
    chosen: dict[int, int] = {}
    for row in best(query, rows, limit=limit * 5, sure=sure):
        chosen.setdefault(row.article_id, row.id)
    ids = list(chosen.values())[:limit]
    loaded = session.scalars(select(Passage).where(Passage.id.in_(ids)).options(joinedload(Passage.article)))
    return sorted(loaded, key=lambda passage: ids.index(passage.id))
