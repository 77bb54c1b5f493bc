"""Measurements through the interfaces that users call. docs/benchmarks.md has the method and figures."""
