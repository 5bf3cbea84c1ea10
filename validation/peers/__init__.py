"""Reference results and benchmarks from other power-system tools."""
