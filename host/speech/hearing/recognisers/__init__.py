"""Scores a clip against what may be said, or writes it down."""
