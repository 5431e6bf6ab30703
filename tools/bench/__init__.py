"""Benchmarks, each figure beside its baseline from the same run: `./run bench [NAME...]`."""
