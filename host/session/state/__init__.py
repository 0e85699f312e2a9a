"""The owners of a party's state."""
