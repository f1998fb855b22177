"""Fitting one learner: its regressor and its rule for abstaining."""
