from inbox.assistant.models import TeamMemory
from inbox.conversations.index import MessageEntry
from inbox.knowledge.models import Passage

# In the order in which they get their vectors: a backlog of messages must not hold up an article.
SEARCHABLE = (TeamMemory, Passage, MessageEntry)
