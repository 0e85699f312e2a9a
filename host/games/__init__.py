"""The lobby and the built-in games. Each is a folder with its rules, wording and decks."""
