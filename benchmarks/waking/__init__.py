"""How well wake phrases are caught, and the command that rebuilds the built-in spotters."""
