"""The knowledge base."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from inbox.accounts.roles import Role
from inbox.core.scope import find
from inbox.knowledge import articles
from inbox.knowledge.models import Article
from inbox.web.access import actor, requires
from inbox.web.replies import go_to, typed

routes = Blueprint("knowledge", __name__, url_prefix="/knowledge")

FOUND = 20


def _save(article: Article | None) -> ResponseReturnValue:
    saved = articles.save_article(
        actor(), article, title=typed("title"), body=typed("body"), is_public=typed("audience") == "public"
    )
    return go_to(url_for(".show", article_id=saved.id), "Article saved.")


@routes.get("")
@requires(Role.GUEST)
def index() -> str:
    if typed("q").strip():
        found = [passage.article for passage in articles.search_articles(typed("q"), internal_too=True, limit=FOUND)]
        return render_template("knowledge/index.html", articles=found)
    return render_template("knowledge/index.html", articles=articles.all_articles())


@routes.get("/<int:article_id>")
@requires(Role.GUEST)
def show(article_id: int) -> str:
    return render_template("knowledge/show.html", article=find(Article, article_id))


@routes.get("/new")
@requires(Role.MANAGER)
def new() -> str:
    return render_template("knowledge/edit.html")


@routes.post("/new")
@requires(Role.MANAGER)
def create() -> ResponseReturnValue:
    return _save(None)


@routes.get("/<int:article_id>/edit")
@requires(Role.MANAGER)
def edit(article_id: int) -> str:
    return render_template("knowledge/edit.html", article=find(Article, article_id))


@routes.post("/<int:article_id>/edit")
@requires(Role.MANAGER)
def save(article_id: int) -> ResponseReturnValue:
    return _save(find(Article, article_id))


@routes.delete("/<int:article_id>")
@requires(Role.MANAGER)
def delete(article_id: int) -> ResponseReturnValue:
    articles.delete_article(actor(), find(Article, article_id))
    return go_to(url_for(".index"), "Article deleted.")
