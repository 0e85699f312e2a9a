"""The loop that carries audio from the microphone, past the echo guard, to the listener."""
