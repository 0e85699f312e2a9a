"""How promptly the host answers, and what it costs, in the virtual room."""
