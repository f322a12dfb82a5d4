"""Conversations, messages and the named changes to them."""
