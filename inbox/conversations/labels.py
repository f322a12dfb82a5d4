from collections.abc import Sequence

from sqlalchemy import delete, func, select

from inbox.conversations.messages import announce
from inbox.conversations.models import Conversation, Label, Labelling
from inbox.core import typed
from inbox.core.db import atomic, session
from inbox.core.errors import Refusal
from inbox.events.notices import notify_staff

MOST_LABELS = 200
_ALL = select(Label).order_by(func.lower(Label.name))


def all_labels() -> Sequence[Label]:
    return session.scalars(_ALL).all()


@atomic()
def label_named(name: str) -> Label:
    name, labels = typed.line(name, "The label", field="label", longest=40), all_labels()
    if known := next((label for label in labels if label.name.casefold() == name.casefold()), None):
        return known
    if len(labels) >= MOST_LABELS:
        raise Refusal(f"There can be {MOST_LABELS} labels. Delete one first.", field="label")
    label = Label(name=name)
    session.add(label)
    session.flush()
    return label


@atomic()
def set_label(conversation: Conversation, label: Label, on: bool) -> None:
    session.execute(delete(Labelling).filter_by(conversation_id=conversation.id, label_id=label.id))
    if on:
        session.add(Labelling(conversation_id=conversation.id, label_id=label.id))
    announce(conversation, to_customer=False)


@atomic()
def delete_label(label: Label) -> None:
    session.delete(label)
    notify_staff("inbox")


@atomic()
def replace_labels(conversation: Conversation, names: Sequence[str]) -> None:
    wanted = list(map(label_named, names))
    for label in {*wanted, *conversation.labels}:
        set_label(conversation, label, label in wanted)
    session.expire(conversation, ["labels"])
