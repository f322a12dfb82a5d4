"""The indexes that no model declares: words in messages, and parts of customers' details"""

from alembic import op

revision = "0002"
down_revision = "0001"

DETAILS = "name, email, typed_email, identifier, phone"
ADD = f"INSERT INTO customer_names_by_part(rowid, {DETAILS}) VALUES (new.id, new.{DETAILS.replace(', ', ', new.')})"
DELETE = f"""INSERT INTO customer_names_by_part(customer_names_by_part, rowid, {DETAILS})
    VALUES ('delete', old.id, old.{DETAILS.replace(", ", ", old.")})"""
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
    f"""CREATE VIRTUAL TABLE customer_names_by_part USING fts5(
        {DETAILS}, content=customers, content_rowid=id, tokenize=trigram, columnsize=0
    )""",
    f"CREATE TRIGGER customer_names_added AFTER INSERT ON customers BEGIN {ADD}; END",
    f"CREATE TRIGGER customer_names_deleted AFTER DELETE ON customers BEGIN {DELETE}; END",
    f"CREATE TRIGGER customer_names_changed AFTER UPDATE OF {DETAILS} ON customers BEGIN {DELETE}; {ADD}; END",
)
# Every search reads through the entries that GIN has not sorted in yet.
SHORT_BACKLOG = "WITH (gin_pending_list_limit = 128)"
POSTGRESQL = (
    f"CREATE INDEX message_words ON message_entries USING gin (string_to_array(words, ' ')) {SHORT_BACKLOG}",
    "CREATE EXTENSION IF NOT EXISTS pg_trgm",
    f"""CREATE INDEX customer_names_by_part ON customers
        USING gin ({DETAILS.replace(",", " gin_trgm_ops,")} gin_trgm_ops) {SHORT_BACKLOG}""",
)


def upgrade():
    op.execute("CREATE INDEX customer_names ON customers (lower(name))")
    for statement in SQLITE if op.get_bind().dialect.name == "sqlite" else POSTGRESQL:
        op.execute(statement)
