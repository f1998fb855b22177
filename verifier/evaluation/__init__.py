"""How good a set of answers is: PAN's metrics, their uncertainty, and plots."""
