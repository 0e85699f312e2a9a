"""What screens are shown. Nothing reaches a device but through here."""
