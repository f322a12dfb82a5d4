"""The indexes that no model declares: words in messages, and customers' names"""

from alembic import op

revision = "0002"
down_revision = "0001"

SQLITE = (
    """CREATE VIRTUAL TABLE message_words USING fts5(
        words, content=message_entries, content_rowid=id, tokenize=ascii, detail=none, columnsize=0
    )""",
    """CREATE TRIGGER message_words_added AFTER INSERT ON message_entries BEGIN
        INSERT INTO message_words(rowid, words) VALUES (new.id, new.words);
    END""",
    """CREATE TRIGGER message_words_deleted AFTER DELETE ON message_entries BEGIN
        INSERT INTO message_words(message_words, rowid, words) VALUES ('delete', old.id, old.words);
    END""",
)
POSTGRESQL = ("CREATE INDEX message_words ON message_entries USING gin (string_to_array(words, ' '))",)


def upgrade():
    op.execute("CREATE INDEX customer_names ON customers (lower(name))")
    for statement in SQLITE if op.get_bind().dialect.name == "sqlite" else POSTGRESQL:
        op.execute(statement)
