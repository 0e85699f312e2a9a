"""What both the tests and the benchmarks stand on: a virtual room, a running host and a guest."""
