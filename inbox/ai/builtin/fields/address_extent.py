"""How far an address reaches. Any word may be a name, so it runs on until something else is plainly being said."""

from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.fields.address_words import ADDRESS_WORDS, MOST_NAME_WORDS, STREETS, is_postcode
from inbox.ai.builtin.stance import Mention
from inbox.ai.builtin.tokens import MASKED, PAUSE, STOP

_LONGEST_GAP = 4
# Nobody can say anything else without one of these.
_STATEMENT = (
    *("own", "other", "subject", "it_is", "question", "request", "relative", "points_back", "addressee", "want"),
    *("please", "courtesy", "contact", "address_word", "sends", "pay", "payment", "habit", "usual", "rule"),
    *("negation", "contrast", "reason", "correction", "hypothetical", "instead", "replaced"),
    *("past", "happened", "now", "today", "one_off", "onward", "measure", "reference", "availability"),
    *("resides", "deliver_to", "located", "label", "instruction", "trouble", "filler", "new_clause", "gift"),
)


def are_one_address(first: Mention, second: Mention) -> bool:
    """Whether the words between two runs of address words are only a name or a direction that we do not know."""
    message, gap = first.message, range(first.end, second.start)
    if len(gap) > _LONGEST_GAP or STOP in message.breaks[first.end : second.start + 1]:
        return False
    if any(_parts_them(message, at) for at in gap):
        return False
    if _is_a_door(first) if _is_a_door(second) else _says_something_else(message, second.start):
        return False
    has_postcode = any(is_postcode(message, at) for at in range(second.start, second.end))
    has_town = has_postcode and any(map(message.is_capitalised, range(second.start - 1, second.end)))
    is_begun = first.holds(*ADDRESS_WORDS) or (has_town and _has_number(first))
    return is_begun and (second.holds(*ADDRESS_WORDS) or has_town)


def with_names_after(run: Mention) -> Mention:
    """Takes in what is left of its sentence, a few words at a time, while those can only be names."""
    message, end = run.message, run.end
    if not (run.holds(*ADDRESS_WORDS) and _has_number(run)):
        return run
    for clause in (run.last_clause, *run.last_clause.later):
        rest = range(end, clause.end)
        if not rest:
            continue
        if len(rest) > MOST_NAME_WORDS or any(_parts_them(message, at) for at in rest):
            break
        is_letter = len(rest) == 1 and len(message.words[end]) == 1 and not message.breaks[end]
        is_corner = message.tagged(end, "and") and message.is_number(end + 1) and len(rest) == 2
        if not (is_letter or is_corner or _are_names(message, rest)):
            break
        end = clause.end
    return Mention(message, run.start, end)


def _are_names(message: Message, rest: range) -> bool:
    """Where every noun has a capital, only a town's second half will do: "Homburg vor der Höhe"."""
    if message.capitalises_nouns and (message.breaks[rest[0]] or not message.tagged(rest[-1] - 1, "definite")):
        return False
    return message.is_capitalised(rest[-1])


def with_names_before(run: Mention) -> Mention:
    """Between "my address is" and a house number there can only be the street: "An der alten Post 3"."""
    message, clause = run.message, run.clause
    leads = [cue.end for cue in clause.find("resides") if cue.end <= run.start]
    is_titled = all(map(message.is_capitalised, range(clause.start, run.start + 1)))
    opens_with_name = is_titled and message.tagged(clause.start, "name_prefix")
    start = max(leads, default=clause.start if opens_with_name else run.start)
    while start < run.start and (_says_something_else(message, start) or _is_small_word(message, start)):
        start += 1
    before = range(start, run.start)
    is_named = any(not message.is_lower_case(at) for at in before)
    is_more = any(message.is_number(at) or message.tagged(at, "own", "other", "to", *STREETS) for at in before)
    if not is_named or is_more or len(before) > MOST_NAME_WORDS:
        return run
    return Mention(message, start, run.end) if _has_number(run) else run


def without_remarks(run: Mention) -> Mention:
    """Whoever gives a street its capital gives one to every name, so "yard at" is no part of "72 Mill Lane"."""
    message = run.message
    positions = range(run.start, run.end)
    first = next((at for at in positions if message.is_number(at) or message.tagged(at, *STREETS)), run.start)
    door = Mention(message, first, run.end)
    if not (
        _has_number(door)
        and door.holds(*STREETS)
        and any(map(message.is_capitalised, range(first, min(first + 3, run.end))))
    ):
        return run
    return Mention(message, _start_of_names(run, first), _end_of_names(door))


def _start_of_names(run: Mention, first: int) -> int:
    message, head = run.message, range(run.start, first)
    remarks = [at for at in head if _leads_up(message, at) or _is_remark(message, at)]
    is_numbered = message.tagged(first - 1, "unit") and not message.breaks[first]
    if not remarks or is_numbered or any(message.tagged(at, "landmark", "floor") for at in head):
        return run.start
    return next((at for at in head if at > remarks[-1] and message.is_capitalised(at)), first)


def _end_of_names(door: Mention) -> int:
    """The sentence may go on with no comma: "in der Kanalstraße 9 fällt der Strom aus"."""
    message, end = door.message, door.end
    if door.holds("landmark", "floor"):
        return end
    while _is_remark(message, end - 1) and not message.breaks[end - 1]:
        end -= 1
    return end if door.end < door.last_clause.end else door.end


def _leads_up(message: Message, at: int) -> bool:
    return message.tagged(at, "located") or (message.tagged(at, "towards") and message.is_lower_case(at))


def _is_remark(message: Message, at: int) -> bool:
    is_plain = message.is_lower_case(at) and message.is_content[at] and len(message.words[at]) > 1
    return is_plain and not (message.tagged(at, *ADDRESS_WORDS) or message.tagged(at + 1, "unit", "floor"))


def _says_something_else(message: Message, at: int) -> bool:
    if message.words[at] == MASKED:
        return True
    is_name = message.is_capitalised(at) and not (message.is_common[at] or message.capitalises_nouns)
    if is_name and message.breaks[at] <= PAUSE and not message.clause_at[at].text.isupper():
        heads_a_number = message.tagged(at, "contact") and MASKED in message.words[at + 1 : at + 4]
        return heads_a_number or message.tagged(
            at, "payment", "when", "courtesy", "please", "address_word", "honorific"
        )
    return message.tagged(at, *_STATEMENT) and not message.tagged(at, "title", "address_link", *ADDRESS_WORDS)


def _parts_them(message: Message, at: int) -> bool:
    if message.tagged(at, "and") and at + 1 < len(message.words) and not message.breaks[at]:
        # "Between 41 and 42", "entre Lima y Salta".
        both = (at - 1, at + 1)
        return not (
            all(map(message.is_number, both))
            or all(message.is_capitalised(side) and message.is_content[side] for side in both)
        )
    if message.tagged(at - 1, "floor") and len(message.words[at]) == 1 and not message.tagged(at, "own"):
        return False
    leads_to_another = message.tagged(at, "to", "towards", "or") and not message.is_capitalised(at)
    return leads_to_another or _says_something_else(message, at)


def _is_small_word(message: Message, at: int) -> bool:
    is_small = message.is_common[at] or message.tagged(at, "address_link") or len(message.words[at]) == 1
    return is_small and not message.is_capitalised(at)


def _is_a_door(run: Mention) -> bool:
    message = run.message
    streets = (at for at in range(run.start, run.end) if message.tagged(at, "street", "named_street"))
    return any(not message.tagged(at, "district") for at in streets) and _has_number(run)


def _has_number(run: Mention) -> bool:
    return any(map(run.message.is_number, range(run.start, run.end)))
