from pydantic import BaseModel, Field

from inbox.customers.identities import customer_by_identifier
from inbox.memory.recall import Recall, RecalledNote, RecalledSummary, recall
from inbox.memory.shapes import FactShape, fact_shape
from inbox.web.api.endpoint import endpoint


class RecallQuery(BaseModel):
    q: str = Field(default="", max_length=4000, description="The customer's message.")


class RecalledFact(FactShape):
    needs_confirmation: bool = Field(default=True, description="Ask the customer before acting on it.")


class Snippet(BaseModel):
    message_id: str
    text: str
    reply: str | None


class Recalled(BaseModel):
    facts: list[RecalledFact]
    notes: list[RecalledNote]
    summaries: list[RecalledSummary]
    recent_conversations: int
    recent_escalations: int
    snippets: list[Snippet]


@endpoint("GET", "/customers/<path:c>/recall", reads_memory=True)
def recall_memory(c: str, query: RecallQuery) -> Recalled:
    """Get what a bot may use now.

    Summaries and counts cover 30 days. Snippets are the past messages that match `q`, best first.
    """
    customer = customer_by_identifier(c)
    is_shared = any(identity.is_shared for identity in customer.identities if identity.key == c)
    found = Recall() if is_shared else recall(customer, query.q)
    return Recalled(
        facts=[RecalledFact(**dict(fact_shape(fact, found.policy))) for fact in found.facts if found.policy],
        notes=list(found.notes),
        summaries=list(found.summaries),
        recent_conversations=found.recent_conversations,
        recent_escalations=found.recent_escalations,
        snippets=[
            Snippet(message_id=snippet.message_key, text=snippet.text, reply=snippet.reply)
            for snippet in found.snippets
        ],
    )
