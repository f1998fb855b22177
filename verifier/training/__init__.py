"""Fitting models. The only package that imports scikit-learn."""
