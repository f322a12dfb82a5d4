"""Customers, their companies and their identities."""
