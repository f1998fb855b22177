"""Ways to turn problems into features: one file for each, behind one protocol."""
