"""What the host does about each control, request and answer to a question of its own."""
