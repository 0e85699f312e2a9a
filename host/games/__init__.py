"""The games. Each is a folder with its rules, lines and decks, and a line in `registry`."""
