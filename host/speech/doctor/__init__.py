"""Checks of the voice, the recogniser and the devices, for `doctor` and the owner's panel."""
