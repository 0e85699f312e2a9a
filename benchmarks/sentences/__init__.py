"""How many everyday sentences the host understands, typed and spoken."""
