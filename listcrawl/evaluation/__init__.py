"""Scoring methods on labelled lists, by the paper's three precisions."""
