"""Search by keyword in any script, and by meaning where the embedding model knows the language."""
