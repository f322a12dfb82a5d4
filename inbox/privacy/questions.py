"""What a bare answer would be an answer to."""

from collections.abc import Sequence

from inbox.privacy.passage import Passage
from inbox.privacy.passwords import REQUESTED
from inbox.privacy.vocabulary import terms

# A question is forgotten after this many messages.
_PATIENCE = 6
_TOPICS = frozenset({
    "card", "card_end", "cvv", "pin", "code", "password", "id", "account", "phone", "maybe_code", "maybe_id",
    "maybe_phone", "reference", "postcode", "location", "other_code", "address", "username", REQUESTED,
})  # fmt: skip


def asked_for(question: Passage) -> frozenset[str]:
    """The labels that a message brings up. Mentioning a code is enough: people send it unasked."""
    tags = question.tags & _TOPICS
    if "amount" in question.tags:
        tags -= {"maybe_code", "maybe_id", "maybe_phone", "card"}
    return tags | {REQUESTED} if "password" in tags and _requests_password(question) else tags


def _requests_password(question: Passage) -> bool:
    if "password" in question.masked_kinds:
        return False
    for label in question.labels:
        if "password" not in label.tags:
            continue
        before = question.words_between(max(0, label.start - 40), label.start)
        if not terms("words", "negations").isdisjoint(before) or question.follows(label.start, "change", reach=2):
            continue
        is_left_open = label is question.labels[-1] and _is_left_open(question)
        if is_left_open or "request" in question.tags or len(question.words) <= 4:
            return True
    return False


def _is_left_open(message: Passage) -> bool:
    """As in "my password is", with the rest to follow."""
    return message.text.rstrip().endswith(":") or message.words[-1] in terms("grammar", "links")


def pending_questions(speakers: Sequence[str], messages: Sequence[Passage]) -> list[frozenset[str]]:
    """For each message, what it may be the answer to. Agents and bots are one side."""
    sides = [speaker == "customer" for speaker in speakers]
    raised = [asked_for(message) for message in messages]
    pending = []
    for at, side in enumerate(sides):
        topics: set[str] = set()
        is_settled = False
        for earlier in range(at - 1, max(-1, at - 1 - _PATIENCE), -1):
            if sides[earlier] != side:
                topics |= raised[earlier]
                is_settled |= bool(raised[earlier]) or "?" in messages[earlier].text
            elif is_settled:
                break
        # People also label their own value in the message before it, or the one after.
        if at and sides[at - 1] == side:
            own = raised[at - 1]
            topics |= own if REQUESTED in own and _is_left_open(messages[at - 1]) else own - {REQUESTED, "reference"}
        if at + 1 < len(sides) and sides[at + 1] == side and _points_back(messages[at + 1]):
            topics |= raised[at + 1]
        pending.append(frozenset(topics))
    return pending


def _points_back(message: Passage) -> bool:
    """As in "that's my PIN"."""
    is_short = 0 < len(message.words) <= 5 and all(map(str.isalpha, message.words))
    return is_short and message.words[0] in terms("grammar", "that_is")
