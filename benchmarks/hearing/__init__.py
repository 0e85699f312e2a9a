"""How well the host hears. Run `python -m benchmarks.hearing`."""
