"""What is remembered: one way in (check), one way to delete (forgetting)."""
