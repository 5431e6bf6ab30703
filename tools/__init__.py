"""Scripts that build data files, and the benchmarks. Internal."""
