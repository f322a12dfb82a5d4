"""The ways customers reach the desk."""
