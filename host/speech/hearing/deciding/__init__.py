"""Weighs what was recognised, and decides when a guest has finished and what they meant."""
