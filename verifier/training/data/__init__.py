"""Labelled problems: who wrote what, folds that respect authors, and new pairings."""
