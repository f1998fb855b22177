"""The app: the public API behind pages that a browser on this machine opens."""
