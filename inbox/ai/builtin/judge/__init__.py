"""A small learned model that says whether the words around a value state a lasting preference."""
