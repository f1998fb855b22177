"""A reader for each format: `pieces(source)`. Only these modules need the [documents] extra."""
