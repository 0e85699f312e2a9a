"""The one owner of time and state. It never sleeps, and reaches the world through ports."""
