"""Messages as texts by author, and the picking of one author from a collection."""
