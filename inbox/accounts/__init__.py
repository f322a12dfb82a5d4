"""Workspaces, staff and their credentials."""
