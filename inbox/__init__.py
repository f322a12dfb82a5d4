"""Regulars: a support inbox that remembers customers."""
