"""Fetches and installs the optional speech models. Nothing here runs during a game."""
