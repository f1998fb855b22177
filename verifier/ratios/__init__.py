"""From scores to likelihood ratios: pairing, calibrators, bounds and metrics."""
