"""Frozen learners, their combination, bundle files and routing."""
