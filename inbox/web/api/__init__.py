"""The JSON API under /api/v1."""

from inbox.web.api import conversations, customers, memory, recall, workspace
from inbox.web.api.endpoint import routes

__all__ = ["conversations", "customers", "memory", "recall", "routes", "workspace"]
