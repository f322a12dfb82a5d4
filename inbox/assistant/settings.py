from sqlalchemy import select

from inbox.accounts import audit
from inbox.accounts.roles import Actor
from inbox.accounts.workspaces import current_workspace
from inbox.assistant.models import AssistantSettings
from inbox.core import typed
from inbox.core.db import atomic, session
from inbox.core.errors import NotFound

AI_CHANNELS = ("widget", "email", "whatsapp", "api")
LONGEST_INSTRUCTIONS = 4000


def assistant_settings() -> AssistantSettings:
    return session.scalars(select(AssistantSettings)).one()


@atomic()
def switch_agent(by: Actor, channel: str, on: bool) -> None:
    if channel not in AI_CHANNELS:
        raise NotFound("There is no such channel.")
    workspace = current_workspace()
    workspace.ai_channels = [name for name in AI_CHANNELS if (on if name == channel else name in workspace.ai_channels)]
    audit.record(by, f"Switched the AI agent {'on' if on else 'off'} for {channel}")


@atomic()
def instruct_agent(by: Actor, instructions: str, turn_cap: int) -> None:
    settings = assistant_settings()
    settings.instructions = typed.paragraphs(
        instructions, "The text", field="instructions", longest=LONGEST_INSTRUCTIONS, required=False
    )
    settings.turn_cap = turn_cap
    audit.record(by, "Changed the AI agent's instructions")


@atomic()
def switch_team_memory(by: Actor, on: bool) -> None:
    assistant_settings().has_team_memory = on
    audit.record(by, f"Switched team memory {'on' if on else 'off'}")


@atomic()
def cap_team_memory(by: Actor, cap: int) -> None:
    assistant_settings().team_memory_cap = cap
    audit.record(by, "Changed the cap on team memory")
