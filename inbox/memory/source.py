"""What a reader may see of a conversation at this moment."""

from dataclasses import dataclass, field

from sqlalchemy import select

from inbox.ai.reading import Transcript, Turn
from inbox.conversations.models import PUBLIC, Conversation, Message
from inbox.core import clock
from inbox.core.db import session
from inbox.memory.holdings import Standing, standing_of
from inbox.memory.marks import Marks
from inbox.memory.policy import NOTES, SUMMARIES, Policy, current_policy
from inbox.memory.rehearsal import deserves_summary, masked

CONTEXT_MESSAGES = 20


@dataclass(frozen=True, slots=True)
class Source:
    """Equal sources give equal readings, so comparing two tells whether a reading still holds."""

    customer_id: int
    is_spam: bool
    transcript: Transcript
    # One for each turn.
    messages: tuple[Message, ...] = field(compare=False)
    policy: Policy = field(compare=False)
    marks: Marks = field(compare=False)

    @property
    def is_worth_reading(self) -> bool:
        transcript = self.transcript
        teaches = bool(transcript.fields or transcript.wants_notes) and transcript.new_from < len(transcript.turns)
        return transcript.summary_from is not None or (
            teaches and any(t.speaker == "customer" for t in transcript.turns)
        )


def source_of(conversation: Conversation, up_to: int) -> Source:
    customer, is_spam = conversation.customer, conversation.status == "spam"
    policy, marks = current_policy(customer), Marks(customer.id)
    applies = standing_of(customer, policy, conversation) is Standing.APPLIES
    messages = _readable(conversation, up_to, policy) if applies else []
    turns = masked([Turn(m.role, marks.clean_past(m.text, m.sent_at), m.sent_at) for m in messages])  # type: ignore[arg-type]
    summary_from = _summary_from(conversation, messages, policy)
    transcript = Transcript(
        turns,
        () if is_spam else tuple(field.spec for field in policy.fields_on),
        new_from=sum(message.id <= conversation.learned_up_to for message in messages),
        summary_from=summary_from if policy.is_on(SUMMARIES) and deserves_summary(turns[summary_from:]) else None,
        wants_notes=policy.is_on(NOTES) and not is_spam,
    )
    return Source(customer.id, is_spam, transcript, tuple(messages), policy, marks)


def _readable(conversation: Conversation, up_to: int, policy: Policy) -> list[Message]:
    public = select(Message).where(Message.conversation_id == conversation.id, Message.role.in_(PUBLIC))
    done = min(conversation.learned_up_to, conversation.summarised_up_to)
    context = session.scalars(
        public.where(Message.id <= done).order_by(Message.id.desc()).limit(CONTEXT_MESSAGES)
    ).all()
    new = session.scalars(public.where(Message.id > done, Message.id <= up_to).order_by(Message.id)).all()
    oldest = clock.now() - max(map(policy.retention, [None, *policy.fields_on]))
    return [message for message in [*context[::-1], *new] if message.sent_at > oldest and policy.may_read(message)]


def _summary_from(conversation: Conversation, messages: list[Message], policy: Policy) -> int:
    oldest = clock.now() - policy.retention()
    left_out = (
        at
        for at, message in enumerate(messages, start=1)
        if message.id <= conversation.summarised_up_to
        or message.sent_at <= oldest
        or not policy.was_on(SUMMARIES, message)
    )
    return max(left_out, default=0)
