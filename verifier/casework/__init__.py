"""Whole cases: who wrote it, which submission is odd, and where the author changes."""
