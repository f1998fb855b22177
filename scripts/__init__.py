"""What the Makefile runs to build, test and submit the image."""
