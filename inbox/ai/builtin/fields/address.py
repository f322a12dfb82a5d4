"""The customer's own address."""

from collections.abc import Iterator

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.fields.address_grounds import is_grounded
from inbox.ai.builtin.fields.address_owner import address_doubt, is_called_own, is_to_be_removed
from inbox.ai.builtin.fields.address_prompt import evidence_needed, is_whole_message, lead_of
from inbox.ai.builtin.fields.address_shape import SURE, Shape, address_shapes
from inbox.ai.builtin.fields.address_words import ADDRESS_WORDS
from inbox.ai.builtin.stance import CHANGE, Mention
from inbox.ai.reading import FactClaim, Quote

HOME = "Home"
_MOST_PIECES = 4


def address_claims(chat: Chat) -> Iterator[FactClaim]:
    read_up_to = -1
    called_own: set[str] = set()
    for message in chat.unread():
        if message.turn <= read_up_to:
            continue
        for shape in address_shapes(message):
            pieces = _pieces(chat, shape) if shape.evidence or shape.mention.end == len(message.words) else []
            if not _is_address(chat, pieces):
                continue
            mention = shape.mention
            if address_doubt(chat, mention) is None:
                if not is_grounded(chat, mention, pieces[-1].mention.message.turn):
                    continue
                label = _label(chat, mention)
                if is_called_own(mention):
                    called_own.add(label or HOME)
                elif (label or HOME) in called_own and not message.has(*CHANGE, "negation", "replaced"):
                    # An address that merely comes up does not replace one that they called theirs.
                    continue
                read_up_to = pieces[-1].mention.message.turn
                value = message.comma.join(piece.mention.text for piece in pieces)
                quotes = (_quote(mention), *(piece.mention.quote() for piece in pieces[1:]))
                yield FactClaim("address", value, quotes, label)
            elif _is_given_up(mention):
                yield FactClaim("address", mention.text, (mention.quote(),), retires=True)


def _pieces(chat: Chat, first: Shape) -> list[Shape]:
    """An address may be spread over several messages."""
    turn = first.mention.message.turn
    if not first.evidence and not chat.was_asked(turn, "address_word", "where_to", "address_part"):
        return []
    pieces = [first]
    while len(pieces) < _MOST_PIECES and (rest := _next_piece(chat, pieces[-1])):
        if any(_repeats_a_part(piece.mention, rest.mention) for piece in pieces):
            break
        pieces.append(rest)
    return pieces


def _is_address(chat: Chat, pieces: list[Shape]) -> bool:
    evidence = sum(piece.evidence for piece in pieces)
    if not evidence or all(piece.is_partial for piece in pieces):
        return False
    needed = min(evidence_needed(chat, piece.mention) for piece in pieces[: 1 + _was_asked_where(chat, pieces[0])])
    return evidence >= needed and (needed < SURE or _has_sure_word(*pieces))


def _was_asked_where(chat: Chat, first: Shape) -> bool:
    return chat.was_asked(first.mention.message.turn, "address_word", "where_to")


def _is_given_up(mention: Mention) -> bool:
    return (
        bool(mention.around("no_longer") or is_to_be_removed(mention))
        and not mention.clause.is_question
        and not mention.around("other")
    )


def _next_piece(chat: Chat, first: Shape) -> Shape | None:
    """More of the address, in the next message or in answer to "and which flat?"."""
    message = first.mention.message
    if first.mention.end < len(message.words) - 1:
        return None
    turn = message.turn + 1
    prompted = not chat.is_customer(turn)
    if prompted:
        turn += 1
    if not chat.is_customer(turn):
        return None
    if prompted and not chat.was_asked(turn, "address_part", "unit", "floor"):
        return _forgotten_unit(chat.message(turn))
    if prompted and chat.was_asked(turn, "other_number"):
        return None
    rest = next(address_shapes(chat.message(turn)), None)
    if rest is None or rest.mention.message.has("correction"):
        return None
    # A town alone is waiting for its street, whatever directions come after that.
    is_awaited = prompted or (first.evidence < SURE and rest.evidence >= SURE)
    opens_answer = is_awaited and rest.mention.start == 0 and rest.mention.end >= rest.mention.clause.end
    is_town = not prompted and _is_their_town(first, rest.mention)
    if not (opens_answer or is_town or is_whole_message(rest.mention)):
        return None
    words = rest.mention.message.words[rest.mention.start : rest.mention.end]
    if set(words) <= set(message.words[first.mention.start : first.mention.end]):
        return None
    only_counts = rest.evidence == 1 and words[0].isdigit() and len(words[0]) < 4
    is_more = prompted or is_town or (rest.evidence and not only_counts)
    return rest if is_more or _is_district(chat, first, rest) else None


def _is_their_town(first: Shape, name: Mention) -> bool:
    """As in "in Ronda, it's my main home". A town that we do not know needs its capital and talk of the place."""
    message = name.message
    is_first = all(message.tagged(at, "address_link") for at in range(name.start))
    if first.mention.holds("place") or not is_first or name.end < name.clause.end or name.clause.is_question:
        return False
    is_unknown = message.is_capitalised(name.start) and not message.tags_at[name.start]
    is_about_it = message.has("premises", "dwelling", "resides", "label", "landmark")
    is_about_it = is_about_it or any(clause.opens_with("by") for clause in name.clause.later[:1])
    return name.holds("place") or (is_unknown and is_about_it)


def _forgotten_unit(message: Message) -> Shape | None:
    """As in "oh, it's flat 2", whatever the business said in between."""
    shape = next(address_shapes(message), None)
    if shape is None or message.has("correction") or not shape.mention.holds("unit", "floor"):
        return None
    if shape.mention.holds("street", "named_street") and message.is_number(shape.mention.start):
        return None
    return shape if shape.evidence > 1 and is_whole_message(shape.mention) else None


def _is_district(chat: Chat, first: Shape, rest: Shape) -> bool:
    """Bare names, sent straight after an address that was asked for and has no town yet."""
    mention = rest.mention
    if not first.evidence or first.mention.holds("place") or mention.end - mention.start < len(mention.message.words):
        return False
    is_plain = not any(
        mention.message.tags_at[at] - {*ADDRESS_WORDS, "name_prefix", "not_a_name"} for at in range(mention.end)
    )
    turn = first.mention.message.turn
    asked = [clause for clause in chat.question_before(turn) if clause.has("address_word", "where_to")]
    asked_more = any(clause.content() for clause in asked)
    is_typed_alike = not mention.message.is_lower_case(0) or first.mention.text.islower()
    return is_plain and bool(asked) and not asked_more and is_typed_alike


def _has_sure_word(*pieces: Shape) -> bool:
    """Two lines of an order ("2 green salads", "1 high rise") do not add up to an address."""
    return any(piece.evidence >= SURE or piece.mention.holds("street", "named_street", "unit") for piece in pieces)


def _repeats_a_part(first: Mention, rest: Mention) -> bool:
    """A second street, or a second "flat", corrects the first rather than adds to it."""
    if _kinds_of_place(first) & _kinds_of_place(rest):
        return True
    units = {rest.message.words[at] for at in range(rest.start, rest.end) if rest.message.tagged(at, "unit", "floor")}
    return "*" in rest.message.text or not units.isdisjoint(first.message.words[first.start : first.end])


def _kinds_of_place(mention: Mention) -> set[str]:
    message = mention.message
    named = (at for at in range(mention.start, mention.end) if message.tagged(at, "street", "named_street"))
    return {"district" if message.tagged(at, "district") else "street" for at in named}


def _label(chat: Chat, mention: Mention) -> str:
    lead_in = [cue for clause in mention.clause.earlier[-1:] for cue in clause.find("label")]
    named = mention.before("label")[-1:] or mention.after("label")[:1]
    if not named and mention.start <= mention.clause.head:
        named = lead_in[-1:]
    if not named:
        named = [cue for clause in chat.question_before(mention.message.turn) for cue in clause.find("label")]
    return named[0].value.title() if len({cue.value for cue in named}) == 1 else ""


def _quote(mention: Mention) -> Quote:
    lead = lead_of(mention)
    if lead is None:
        return mention.message.quote(mention.start, mention.end)
    clause = mention.message.clause_at[lead.start]
    return mention.message.quote(clause.head if 0 <= lead.start - clause.head <= 3 else lead.start, mention.end)
