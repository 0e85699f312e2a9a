"""Every change to the history: moves, undo, a new party and a restored one."""
