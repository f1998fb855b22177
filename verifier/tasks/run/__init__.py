"""Answering the problems of a PAN corpus."""
