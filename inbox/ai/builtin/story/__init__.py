"""What a chat was about and how it ended."""
