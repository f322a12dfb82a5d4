"""Scores what would be remembered against labelled chats: python -m benchmarks.quality [FILE.jsonl]"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from inbox.conversations.exchange import ConversationShape
from inbox.memory.rehearsal import rehearse

UNSEEN = Path(__file__).parent / "cases" / "unseen.jsonl"


def holds(text, part):
    return " ".join(part.casefold().split()) in " ".join(text.casefold().split())


def is_right(value, wanted):
    if "is" in wanted:
        return value == wanted["is"]
    return all(holds(value, part) for part in wanted["has"]) and not any(
        holds(value, part) for part in wanted.get("lacks", ())
    )


def verdicts(case):
    """Pairs of a measure and whether this chat met it."""
    expect = case["expect"]
    rehearsal = rehearse(ConversationShape.model_validate({"customer": {"identifier": "c"}} | case))
    checked, wanted = rehearsal.checked, expect.get("facts", {})
    facts = [fact for fact in checked.facts if not fact.retires and fact.field not in expect.get("either", ())]
    right = [fact.field in wanted and is_right(fact.value, wanted[fact.field]) for fact in facts]
    yield from (("fact precision", verdict) for verdict in right)
    yield from (
        ("fact recall", any(ok and fact.field == field for fact, ok in zip(facts, right, strict=True)))
        for field in wanted
    )
    for keywords in expect.get("notes", ()):
        yield "note recall", any(all(holds(note.text, word) for word in keywords) for note in checked.notes)
    if checked.summary and "topic" in expect:
        yield "topic", checked.summary.topic in expect["topic"]
    if checked.summary and "outcome" in expect:
        yield "outcome", checked.summary.outcome == expect["outcome"]
    masked, stored = (
        "\n".join(turn.text for turn in rehearsal.turns),
        repr((checked.facts, checked.notes, checked.summary)),
    )
    yield from (("secrets masked", not holds(masked, secret)) for secret in expect.get("secrets", ()))
    yield from (("harmless text kept", holds(masked, text)) for text in expect.get("keep", ()))
    yield from (
        ("forbidden text not stored", not holds(stored, text))
        for text in (*expect.get("never", ()), *expect.get("secrets", ()))
    )


def main(file=UNSEEN):
    results = defaultdict(list)
    for line in Path(file).read_text(encoding="utf-8").splitlines():
        for measure, verdict in verdicts(json.loads(line)):
            results[measure].append(verdict)
    for measure, met in sorted(results.items()):
        print(f"{measure}: {sum(met) / len(met):.1%} ({sum(met)}/{len(met)})")


if __name__ == "__main__":
    main(*sys.argv[1:])
