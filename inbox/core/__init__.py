"""Settings, database, clock and errors."""
