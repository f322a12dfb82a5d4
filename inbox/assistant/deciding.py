"""The AI agent's next move. Rules decide first; what they leave goes to the provider, or to the public articles."""

from collections.abc import Sequence
from itertools import cycle

from inbox.accounts import providers
from inbox.accounts.workspaces import current_workspace
from inbox.ai import builtin
from inbox.ai.provider import ProviderError
from inbox.assistant import cues
from inbox.assistant.prompting import ask_model
from inbox.assistant.settings import assistant_settings
from inbox.assistant.situation import Move, Situation
from inbox.core import typed
from inbox.core.phrases import LANGUAGES, phrase, phrasebook
from inbox.core.settings import settings
from inbox.knowledge.articles import search_articles
from inbox.memory.fields import ADDRESS, LANGUAGE, USUAL_ORDER
from inbox.search.terms import terms

_SHORT_REQUEST = 10


def decide(situation: Situation) -> Move:
    if move := _by_rule(situation):
        return move
    if (connection := providers.connection()) is None:
        return _without_a_model(situation)
    try:
        return ask_model(situation, connection)
    except ProviderError as error:
        return Move(hand_over=str(error))


def try_out(said: Sequence[str], text: str) -> tuple[list[tuple[str, str]], str]:
    """For the test chat, whose turns alternate. Gives all turns, and the reason if the agent hands over."""
    text = typed.paragraphs(text, "The message", field="text", longest=2000)
    turns = [*zip(cycle(("customer", "bot")), said[-60:], strict=False), ("customer", text)]
    language = builtin.guess_language([written for speaker, written in turns if speaker == "customer"])
    move = decide(Situation(turns, text, language, len(turns) // 2))
    return [*turns, ("bot", move.wording(language))], move.hand_over


def _by_rule(situation: Situation) -> Move | None:
    if cues.has("person", situation.request):
        return Move(hand_over="The customer asked for a person.")
    if situation.replies_so_far >= assistant_settings().turn_cap:
        return Move(hand_over="The turn cap was reached.")
    if refused := [key for key in situation.refused if key != LANGUAGE]:
        return Move(" ".join(_new_value_question(situation, key) for key in refused), asks_for_value=True)
    preferred = next((fact.value for fact in situation.memory.facts if fact.field == LANGUAGE), "")
    if preferred in LANGUAGES and preferred != situation.language and situation.may_ask(LANGUAGE):
        return Move(confirms=(LANGUAGE,))
    # In a long message, "like last time" is more often a complaint than an order.
    is_repeat = cues.has("repeat", situation.request) and len(terms(situation.request)) <= _SHORT_REQUEST
    if is_repeat and (open_keys := tuple(filter(situation.may_ask, (USUAL_ORDER, ADDRESS)))):
        return Move(confirms=open_keys)
    return None


def _without_a_model(situation: Situation) -> Move:
    request, language = situation.request, situation.language
    if situation.has_answered:
        return Move(
            phrase(language, "agent.noted"),
            hand_over="The customer's details are settled, and the request needs a person.",
        )
    if cues.is_only(request, "greeting"):
        return Move(phrase(language, "agent.greeting"))
    if cues.is_only(request, "thanks", "greeting"):
        return Move(phrase(language, "agent.welcome"))
    if cues.has("delivery", request) and situation.may_ask(ADDRESS):
        return Move(confirms=(ADDRESS,))
    for passage in search_articles(request, internal_too=False, limit=1, sure=True):
        link = settings().link(f"/help/{current_workspace().key}/{passage.article_id}")
        text = phrase(language, "agent.article", title=passage.article.title, text=passage.text, link=link)
        # If they ask again, the article did not help.
        if not any(link in said for _, said in situation.turns):
            return Move(text, article_ids=(passage.article_id,))
    return Move(hand_over="No public article answers this.")


def _new_value_question(situation: Situation, key: str) -> str:
    name = next(field.name for field in situation.fields if field.key == key)
    wording = phrasebook(situation.language)["new_values"]
    return wording.get(key, wording["custom"]).format(name=name)
