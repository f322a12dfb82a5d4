"""A new workspace, with everything that it needs."""

from inbox.accounts import audit
from inbox.accounts.models import User
from inbox.accounts.roles import Role
from inbox.accounts.users import add_user
from inbox.accounts.workspaces import add_workspace
from inbox.assistant.models import AssistantSettings
from inbox.core.db import atomic, session
from inbox.memory.settings import set_up_memory


@atomic()
def create_workspace(
    name: str, *, email: str, password_hash: str, admin_name: str = "", memory_on: bool = True
) -> User:
    """Enters it, and returns its first admin."""
    add_workspace(name)
    admin = add_user(email=email, name=admin_name, role=Role.ADMIN, password_hash=password_hash)
    session.add(AssistantSettings())
    set_up_memory(is_on=memory_on)
    audit.record(admin.actor, "Created the workspace")
    return admin
