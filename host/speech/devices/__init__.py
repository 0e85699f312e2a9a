"""The speaker and the microphone: finding them, keeping them open, and playing on time."""
