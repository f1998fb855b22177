"""The evidence behind an answer, and the pages that show it."""
