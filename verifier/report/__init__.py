"""The evidence behind a comparison, and the page that shows it."""
