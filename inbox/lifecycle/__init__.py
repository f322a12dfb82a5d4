"""Work that spans customers, conversations and memory."""
