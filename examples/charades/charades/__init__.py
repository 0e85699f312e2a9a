"""Charades: act out as many secret cards as you can for your partner, against the clock."""
