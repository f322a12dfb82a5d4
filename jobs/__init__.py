"""The schedule and the handlers of background work."""
