"""From what the user gave to evidence: preparation, routing and the Scorer."""
