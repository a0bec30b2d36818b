"""Harvest the web's HTML lists as typed, searchable SQL tables."""

__version__ = "0.1.0"
