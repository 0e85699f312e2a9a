"""Text as a person says it: "$300 in 1997" is "three hundred dollars in nineteen ninety-seven".

A voice is given only Latin letters and plain punctuation, so nothing reaches it as markup.
"""

from host.speech.spoken.rewriting import guesses, spoken

__all__ = ["guesses", "spoken"]
