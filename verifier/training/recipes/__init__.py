"""Recipes: the TOML files that say how a model is trained, and their schema."""
