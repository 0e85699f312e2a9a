"""The vocabulary that games, the session and the adapters share."""
