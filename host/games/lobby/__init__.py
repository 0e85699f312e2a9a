"""The lobby: one more Game, which settles what to play and who is playing."""
