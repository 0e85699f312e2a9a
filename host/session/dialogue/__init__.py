"""What guests say, and what the host does about it. `modes` has the overview."""
