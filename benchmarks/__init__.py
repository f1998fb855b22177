"""Timings of whole processes. docs/results.md has the figures."""
