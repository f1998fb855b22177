"""Measurements of speed, and replications. docs/results.md has the figures."""
