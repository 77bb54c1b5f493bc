"""Measurements through the interfaces that users call. docs/performance.md has the method and figures."""
