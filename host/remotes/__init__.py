"""Phones, the scoreboard, buttons and the terminal."""
