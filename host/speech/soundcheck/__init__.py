"""The spoken check of the speaker and the microphone."""
