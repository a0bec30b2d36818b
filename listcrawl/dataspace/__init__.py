"""Finding, reading and combining stored tables."""
