"""The default of `--encoding`, apart from the readers, which the front ends import only late."""

# Each file's encoding is told from its bytes.
AUTO = "auto"
