"""From problems and bundles to answers."""
