"""The words that could be a field's value, whatever is said about them."""

from collections.abc import Iterator, Sequence

from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.fields.branch_names import names_in, opening_name
from inbox.ai.builtin.fields.closed import offered_values
from inbox.ai.builtin.fields.goods import goods_in
from inbox.ai.builtin.stance import Mention

CLOSED_FIELDS = ("payment", "language")
JUDGED_FIELDS = (*CLOSED_FIELDS, "usual_order", "branch")


def candidates(field: str, message: Message, question: Sequence[Clause]) -> Iterator[Mention]:
    for clause in message.clauses:
        if field in CLOSED_FIELDS:
            yield from (mention for _, mention in offered_values(clause, field))
        elif field == "usual_order":
            yield from goods_in(clause)
        elif not clause.has("resides", "deliver_to", "address_word", "own_name"):
            yield from list(names_in(clause)) or filter(None, [opening_name(clause, is_answer=bool(question))])
