"""Public articles, which the AI agent links to."""

from flask import render_template

from inbox.core.errors import NotFound
from inbox.core.scope import find
from inbox.knowledge.models import Article
from inbox.web.customer_side import customer_blueprint

routes = customer_blueprint("help")


@routes.get("/<int:article_id>")
def article(article_id: int) -> str:
    if not (found := find(Article, article_id)).is_public:
        raise NotFound("That is no longer here.")
    return render_template("knowledge/public.html", article=found)
