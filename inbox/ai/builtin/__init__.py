"""The built-in reader: facts, notes and a summary from a chat, with no model to download and no network.

A message is split into clauses and tagged with cues from `languages/`. Each field then looks for its
values, and `stance` decides whether the words around one make it the customer's own, current and lasting.
"""

from inbox.ai.builtin.answers import yes_or_no
from inbox.ai.builtin.guessing import guess_language
from inbox.ai.builtin.objections import objection
from inbox.ai.builtin.reader import read

__all__ = ["guess_language", "objection", "read", "yes_or_no"]
