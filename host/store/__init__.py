"""What the host keeps in its data folder."""
