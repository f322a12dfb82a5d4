"""Follows a part of a chat to how it stood at its end."""

from dataclasses import dataclass

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.stance import LASTING
from inbox.ai.builtin.story.examples import endings_like
from inbox.ai.builtin.story.issues import ISSUES, PARTIES, REMEDIES
from inbox.ai.reading import Outcome, Topic

_HEAD_START_OF_CUES = 0.33


@dataclass(slots=True)
class Ending:
    topic: Topic
    outcome: Outcome = "Resolved"
    # What the business did, with the clause that says so.
    remedy: tuple[str, Clause] | None = None
    # Who has the matter now.
    party: str = ""
    # Whether the customer wanted anything of us, beyond telling us something.
    was_asked: bool = False
    # Whether the business said that it would come back to them, or handed the matter on.
    is_promised: bool = False
    has_reply: bool = False


def ending_of(chat: Chat, turns: range, topic: Topic) -> Ending:
    ending = Ending(topic)
    unanswered = False
    is_opening = True
    for turn in turns:
        message = chat.message(turn)
        if chat.is_customer(turn):
            _hear_customer(ending, message, is_opening=is_opening)
            ending.was_asked = ending.was_asked or any(map(_asks_something, message.clauses))
            unanswered = _needs_answer(message) or (unanswered and not message.has("satisfied", "courtesy"))
        elif turn > turns.start:
            _hear_business(ending, message)
            unanswered = is_opening = False
    ending.has_reply = not is_opening
    if ending.has_reply and ending.outcome == "Resolved":
        _hear_last_words(ending, chat, turns)
    is_ignored = is_opening and ending.was_asked and not _closes_kindly(chat, turns)
    if ending.outcome == "Resolved" and (unanswered or is_ignored):
        ending.outcome = "Unresolved"
    return ending


def _hear_last_words(ending: Ending, chat: Chat, turns: range) -> None:
    """Finds a matter left open in words that no cue knows. It closes none: a goodbye also follows a promise."""
    last_reply = next(turn for turn in reversed(turns) if not chat.is_customer(turn))
    like = endings_like(chat.message(last_reply), is_customer=False)
    if last_reply != turns[-1]:
        like |= endings_like(chat.message(turns[-1]), is_customer=True)
    scores: dict[Outcome, float] = {
        "Resolved": like.get("done", 0) + _HEAD_START_OF_CUES,
        "Unresolved": like.get("open", 0) + like.get("waiting", 0),
        "Escalated": like.get("handed", 0),
    }
    ending.outcome = max(scores, key=scores.__getitem__)
    if ending.outcome != "Resolved":
        ending.party = _party(chat.message(last_reply).clauses)


def _asks_something(clause: Clause) -> bool:
    """A question, a wish or a grievance. Saying where they live or what they prefer is none."""
    if clause.is_question or clause.has("dissatisfied"):
        return True
    if clause.has(*LASTING, "premises", "resides") and not clause.has("happened"):
        return False
    return clause.has("want", "trouble") or any(not ISSUES[cue.value].is_vague for cue in clause.find("issue"))


def _closes_kindly(chat: Chat, turns: range) -> bool:
    return bool(turns) and chat.message(turns[-1]).has("satisfied", "courtesy")


def _needs_answer(message: Message) -> bool:
    if message.has("satisfied") or (message.has("courtesy") and "?" not in message.text):
        return False
    return any(clause.is_question for clause in message.clauses)


def _hear_customer(ending: Ending, message: Message, *, is_opening: bool) -> None:
    for clause in message.clauses:
        if clause.has("dissatisfied"):
            if ending.outcome == "Resolved" and not is_opening:
                ending.outcome = "Unresolved"
        elif clause.has("satisfied") and _is_asserted(clause, "satisfied") and ending.outcome == "Unresolved":
            ending.outcome = "Resolved"


def _hear_business(ending: Ending, message: Message) -> None:
    """What is left open outweighs what was settled in the same breath."""
    handed = [sentence for sentence in message.sentences() if _hands_over(sentence)]
    waiting = [clause for clause in message.clauses if _leaves_open(clause)]
    ending.is_promised = ending.is_promised or bool(handed or waiting)
    if handed:
        ending.outcome, ending.party = "Escalated", _party(handed[0])
    elif waiting:
        if ending.outcome != "Escalated":
            ending.outcome, ending.party = "Unresolved", _party(message.clauses)
    else:
        _note_remedy(ending, message)
        settles = any(clause.has("settled") and _is_asserted(clause, "settled") for clause in message.clauses)
        if settles and ending.outcome == "Unresolved":
            ending.outcome = "Resolved"


def _hands_over(sentence: list[Clause]) -> bool:
    for clause in sentence:
        if clause.has("escalate") and _is_asserted(clause, "escalate"):
            return True
        if clause.has("boss") and clause.has("handing") and _is_asserted(clause, "handing"):
            return True
    return False


def _leaves_open(clause: Clause) -> bool:
    if not clause.has("pending") or clause.is_question:
        return False
    return not clause.sentence_has("brief_wait") and not any(
        said.opens_with("hypothetical") for said in clause.sentence
    )


def _is_asserted(clause: Clause, tag: str) -> bool:
    first = clause.find(tag)[0]
    if clause.is_question or any(said.opens_with("hypothetical") for said in (*clause.earlier, clause)):
        return False
    return not any(cue.end <= first.start for cue in clause.find("negation"))


def _note_remedy(ending: Ending, message: Message) -> None:
    order = list(REMEDIES)
    for clause in message.clauses:
        names = [cue.value for cue in clause.find("remedy") if _suits(cue.value, ending.topic)]
        if names and _is_asserted(clause, "remedy") and not clause.has("offers"):
            name = min(names, key=order.index)
            if ending.remedy is None or order.index(name) <= order.index(ending.remedy[0]):
                ending.remedy = (name, clause)


def _suits(remedy: str, topic: Topic) -> bool:
    return not REMEDIES[remedy].topics or topic in REMEDIES[remedy].topics


def _party(clauses: list[Clause]) -> str:
    named = {cue.value for clause in clauses for cue in clause.find("party")}
    return next((words for name, words in PARTIES.items() if name in named), "")
