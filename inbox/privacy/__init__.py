"""Pure text screening: what must never be stored or sent."""
