"""Durable background work and live notices."""
