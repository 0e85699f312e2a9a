"""Most Likely: the host reads "who is most likely to...", and everyone points."""
