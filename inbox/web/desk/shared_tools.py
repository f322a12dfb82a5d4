"""The team's saved replies and labels."""

from flask import Blueprint, Response, render_template

from inbox.accounts.roles import Role
from inbox.conversations import labels, saved_replies
from inbox.conversations.models import Label, SavedReply
from inbox.core.scope import find
from inbox.web.access import requires
from inbox.web.replies import done, number, typed

routes = Blueprint("shared_tools", __name__)


@routes.get("/replies")
@requires(Role.AGENT)
def show() -> str:
    shown = {
        "replies": saved_replies.all_replies(),
        "labels": labels.all_labels(),
        "variables": saved_replies.VARIABLES,
    }
    return render_template("settings/replies.html", **shown)


@routes.post("/replies")
@requires(Role.AGENT)
def save_reply() -> Response:
    saved_replies.save_reply(
        find(SavedReply, number("id")) if number("id") else None, shortcut=typed("shortcut"), text=typed("text")
    )
    return done("Saved.")


@routes.delete("/replies/<int:reply_id>")
@requires(Role.AGENT)
def delete_reply(reply_id: int) -> Response:
    saved_replies.delete_reply(find(SavedReply, reply_id))
    return done("Reply deleted.")


@routes.delete("/labels/<int:label_id>")
@requires(Role.MANAGER)
def delete_label(label_id: int) -> Response:
    labels.delete_label(find(Label, label_id))
    return done("Label deleted.")
