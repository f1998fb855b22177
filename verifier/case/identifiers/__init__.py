"""Two ways to name a text's language: a quick one for the bundled languages, and a general one."""
