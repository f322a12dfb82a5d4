"""A seeded desk with a shop, to look around in."""
