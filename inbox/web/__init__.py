"""Parse a request, call one named change, render."""
