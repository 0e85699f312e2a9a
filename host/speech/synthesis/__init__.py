"""From cues to sound: the voices, the chimes, and what is kept so that a reply is prompt."""
