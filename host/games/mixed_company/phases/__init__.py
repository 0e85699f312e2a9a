"""The phases of Mixed Company. Each way to play is a list of them: see ways.py."""
