"""One search over messages, customers and articles."""

from datetime import timedelta

from flask import Blueprint, render_template

from inbox.accounts import users
from inbox.accounts.roles import Role
from inbox.conversations.index import Filters, search_messages
from inbox.core import clock
from inbox.customers.profiles import list_customers
from inbox.knowledge.articles import search_articles
from inbox.web.access import requires
from inbox.web.replies import number, typed

routes = Blueprint("search", __name__)

PAGE, OTHERS = 25, 5


@routes.get("/search")
@requires(Role.GUEST)
def results() -> str:
    query, days, before = typed("q").strip()[:300], number("days", most=36_500), number("before")
    since = clock.now() - timedelta(days=days) if days else None
    filters = Filters(typed("status"), typed("channel"), typed("role"), number("assignee"), since)
    found = search_messages(query, filters, before=before, limit=PAGE + 1)
    is_broad = bool(query) and not before and filters == Filters()
    return render_template(
        "search.html",
        query=query,
        hits=found[:PAGE],
        has_more=len(found) > PAGE,
        customers=list_customers(query, limit=OTHERS) if is_broad else (),
        passages=search_articles(query, internal_too=True, limit=OTHERS, sure=True) if is_broad else (),
        team=users.team(),
    )
