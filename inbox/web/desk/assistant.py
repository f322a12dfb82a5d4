"""The team's assistant, and the "Team memory" page."""

from flask import Blueprint, Response, render_template, url_for
from flask.typing import ResponseReturnValue

from inbox.accounts.roles import Role
from inbox.assistant import settings, team_chat, team_memory
from inbox.assistant.models import TeamMemory
from inbox.core.scope import find
from inbox.core.typed import whole_number
from inbox.search.ranking import best
from inbox.web.access import actor, me, requires
from inbox.web.replies import done, go_to, number, typed

routes = Blueprint("assistant", __name__, url_prefix="/assistant")

CHATS, TURNS, MEMORIES = 50, 200, 100


@routes.get("")
@requires(Role.AGENT)
def index() -> str:
    return render_template("assistant/chat.html", chats=team_chat.chats_of(me(), limit=CHATS))


@routes.post("/chats")
@requires(Role.AGENT)
def start() -> ResponseReturnValue:
    return go_to(url_for(".chat", chat_id=team_chat.start_chat(me()).id))


@routes.get("/chats/<int:chat_id>")
@requires(Role.AGENT)
def chat(chat_id: int) -> str:
    own = team_chat.own_chat(me(), chat_id)
    turns = team_chat.turns_of(own, limit=TURNS)
    memories, passages = team_chat.sources_of(turns)
    shown = {
        "chat": own,
        "turns": turns,
        "memories": memories,
        "passages": passages,
        "longest": team_chat.LONGEST_REMARK,
    }
    return render_template("assistant/chat.html", chats=team_chat.chats_of(me(), limit=CHATS), **shown)


@routes.post("/chats/<int:chat_id>/messages")
@requires(Role.AGENT)
def say(chat_id: int) -> Response:
    team_chat.say(me(), team_chat.own_chat(me(), chat_id), typed("text"), typed("key"))
    return done()


@routes.post("/chats/<int:chat_id>/incognito")
@requires(Role.AGENT)
def set_incognito(chat_id: int) -> Response:
    team_chat.set_incognito(team_chat.own_chat(me(), chat_id), bool(typed("on")))
    return done()


@routes.delete("/chats/<int:chat_id>")
@requires(Role.AGENT)
def delete_chat(chat_id: int) -> ResponseReturnValue:
    team_chat.delete_chat(team_chat.own_chat(me(), chat_id))
    return go_to(url_for(".index"), "Chat deleted. Its memories stay.")


@routes.get("/memory")
@requires(Role.AGENT)
def memories() -> str:
    everything, start = team_memory.all_memories(), number("start")
    found = best(typed("q"), everything, limit=MEMORIES) if typed("q").strip() else everything
    shown = {
        "memories": found[start : start + MEMORIES],
        "total": len(everything),
        "settings": settings.assistant_settings(),
    }
    return render_template(
        "assistant/memory.html", next=start + MEMORIES if len(found) > start + MEMORIES else None, **shown
    )


@routes.post("/memory")
@requires(Role.AGENT)
def add_memory() -> Response:
    team_memory.state(actor(), typed("text"))
    return done("Memory added.")


@routes.post("/memory/<int:team_memory_id>")
@requires(Role.AGENT)
def edit_memory(team_memory_id: int) -> Response:
    team_memory.state(actor(), typed("text"), find(TeamMemory, team_memory_id))
    return done("Memory updated.")


@routes.delete("/memory/<int:team_memory_id>")
@requires(Role.AGENT)
def delete_memory(team_memory_id: int) -> Response:
    team_memory.forget(actor(), find(TeamMemory, team_memory_id))
    return done("Memory deleted.")


@routes.delete("/memory")
@requires(Role.MANAGER)
def clear_memory() -> Response:
    team_memory.clear_all(actor())
    return done("Team memory was cleared.")


@routes.post("/memory/switch")
@requires(Role.ADMIN)
def switch() -> Response:
    settings.switch_team_memory(actor(), bool(typed("on")))
    return done("Saved.")


@routes.post("/memory/cap")
@requires(Role.ADMIN)
def set_cap() -> Response:
    cap = whole_number(typed("cap") or "0", "The cap", field="cap", least=0, most=team_memory.MOST_MEMORIES)
    settings.cap_team_memory(actor(), cap)
    return done("Saved.")
