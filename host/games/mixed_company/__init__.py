"""Mixed Company: three timed conversations, with Challenges, Actions and Trophies."""
