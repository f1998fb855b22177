"""The general models: trained on many kinds of text, and judged on kinds left out."""
