from hypothesis import given, settings
from hypothesis import strategies as st

from inbox.ai import builtin
from inbox.ai.builtin.story.details import DETAILS
from inbox.ai.builtin.story.issues import ISSUES, PARTIES, REMEDIES
from inbox.ai.builtin.vocabulary import FOREIGN, languages
from inbox.ai.reading import FactClaim, FieldSpec, Quote
from tests.reader.chats import FIELDS, chat, facts

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)

ALL_FIELDS = (*FIELDS, FieldSpec("milk", "Milk", "", ("Oat", "Soy")), FieldSpec("size", "Size", ""))
FRAGMENTS = """
I live at|14 Elm Road|flat 2|sorry|41|not 14|my sister|always|I pay|cash|card|not|any more|my usual is|a latte|the
Marina branch|in German|please|and|I meant|opposite the|to|my size is|oat milk|never ring the bell|[phone 1]|refund
I prefer|address?|get back to you|vivo en|Calle Sol 4|ich wohne|Seestr. 5|عنواني|شارع النيل ٥|دايما اطلب|*|,|.|?|🙂
"""
fragments = st.sampled_from(FRAGMENTS.strip().replace("\n", "|").split("|")) | st.text(max_size=4)
messages = st.lists(fragments, max_size=9).map(" ".join)
lines = st.lists(messages | messages | messages.map("A: ".__add__), max_size=5)


@quick
@given(lines, st.integers(0, 5))
def test_every_claim_quotes_a_new_message_and_meets_no_objection(lines, new_from):
    transcript = chat(*lines, fields=ALL_FIELDS, new_from=new_from, summary_from=0)
    reading = builtin.read(transcript)
    quotes = [(quote, False) for fact in reading.facts for quote in fact.quotes]
    for quote, may_be_staff in quotes + [(note.quote, note.kind == "Resolution") for note in reading.notes]:
        turn = transcript.turns[quote.turn]
        assert quote.turn >= new_from
        assert quote.text
        assert quote.text in turn.text
        assert may_be_staff or turn.speaker == "customer"
    assert [builtin.objection(fact, transcript) for fact in reading.facts] == [None] * len(reading.facts)
    assert not any(map(str.isdigit, reading.summary.note))


@quick
@given(st.lists(messages, max_size=4))
def test_what_agents_say_teaches_nothing(texts):
    reading = builtin.read(chat(*(f"A: {text}" for text in texts), fields=ALL_FIELDS))
    assert (reading.facts, reading.notes) == ((), ())


@quick
@given(messages, messages, st.sampled_from(ALL_FIELDS), st.integers(-2, 2).filter(bool))
def test_a_claim_that_points_at_no_message_is_refused(text, value, field, turn):
    assert builtin.objection(FactClaim(field.key, value, (Quote(turn, text),)), chat(text, fields=ALL_FIELDS))


@quick
@given(st.integers(1, 999), st.sampled_from(["Elm", "Old Mill", "St Anne's"]), st.sampled_from([str.lower, str.upper]))
def test_case_does_not_change_what_is_read(number, name, recase):
    address = f"{number} {name} Road"
    assert facts(recase(f"I live at {address}")) == {"address": recase(address)}


def test_every_language_has_the_cues_that_a_summary_speaks_of():
    tables = {"issue": ISSUES, "remedy": REMEDIES, "party": PARTIES, "detail": DETAILS}
    english = languages()["en"]
    for code, language in languages().items():
        named = {tuple(cue.split(".")) for cue in language.things if cue.split(".")[0] in tables}
        assert all(name in tables[kind] for kind, name in named), code
        assert {cue for cue in language.things if cue.startswith("goods.")} <= set(english.things), code
        if code != FOREIGN:
            assert {cue for cue in english.things if cue.startswith("payment.")} <= set(language.things)
