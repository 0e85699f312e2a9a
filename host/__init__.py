"""Party Host: a voice that runs a party game."""
