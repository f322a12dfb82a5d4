"""The readers that turn a chat into claims about the customer."""
