"""Finds where a voice stands out from the room. It knows no words."""
