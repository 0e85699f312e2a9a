"""The wiring: the only place that picks adapters."""
