"""Texts as tokens, views and counts."""
