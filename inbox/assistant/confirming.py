"""The AI agent's confirming questions. A question's message records, by id, what it offered and what was accepted."""

from collections.abc import Sequence
from typing import Any

from inbox.ai import builtin
from inbox.assistant import cues
from inbox.conversations.models import Message
from inbox.core.phrases import LANGUAGES, phrase
from inbox.memory import questions
from inbox.memory.fields import ADDRESS, LANGUAGE, USUAL_ORDER
from inbox.memory.models import Fact, Field


def compose(
    keys: Sequence[str], fields: Sequence[Field], facts: Sequence[Fact], language: str
) -> tuple[str, dict[str, Any]]:
    """One question, also for the usual order and the address together."""
    offered = [fact for fact in facts if fact.field in keys]
    text = questions.question(next(field for field in fields if field.key == keys[-1]), offered, language)
    if len(keys) > 1:
        usual = next(fact.value for fact in offered if fact.field == USUAL_ORDER)
        text = f"{phrase(language, 'agent.usual', value=usual)} {text}"
    if keys[-1] == LANGUAGE and offered[0].value in LANGUAGES:
        language = offered[0].value
    addresses = [questions.shown_label(fact.label, language) for fact in offered if fact.field == ADDRESS]
    yes_no = [phrase(language, "widget.yes"), phrase(language, "widget.no")]
    buttons = [*addresses, phrase(language, "agent.elsewhere")] if len(addresses) > 1 else yes_no
    return text, {"asks": list(keys), "offers": [fact.id for fact in offered], "buttons": buttons}


def accepted(question: Message, answer: str, facts: Sequence[Fact]) -> list[Fact] | None:
    """The facts that the answer says yes to; none for a no. None if it is no answer to the question."""
    offered = [fact for fact in facts if fact.id in question.details["offers"]]
    addresses = [fact for fact in offered if fact.field == ADDRESS]
    if len(question.details["buttons"]) == 2:
        verdict = builtin.yes_or_no(answer)
        return None if verdict is None else offered if verdict else []
    others, picked = (
        [fact for fact in offered if fact not in addresses],
        [fact for fact in addresses if questions.picks(answer, fact)],
    )
    if len(picked) == 1:
        return [*others, *picked]
    return others if cues.has("elsewhere", answer) else [] if builtin.yes_or_no(answer) is False else None


def for_a_model(message: Message) -> str | None:
    """A model's copy of a confirming question, which holds no value."""
    keys = (message.details or {}).get("asks")
    return keys and f"(The desk asked the customer to confirm what is on file for: {', '.join(keys)}.)"
