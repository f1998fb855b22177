"""What every layer needs: errors, safe writing, progress, caches and result types."""
