"""What the Makefile runs to build, test and submit the image, and to test the package."""
