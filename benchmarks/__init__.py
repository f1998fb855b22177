"""Measurements of speed, and replications. docs/speed.md has the figures."""
