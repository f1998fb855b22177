"""The library's messages, for a reader who has the app's controls and no command line."""

import re

from verifier.support.summary import without_options

_CONTROLS = {
    r"See what went with `verifier text --dropped`": "Open it under “Texts” to see what went",
    r"Give a folder for each author, [^<]*": "Type each name beside its text.",
    r"give a table with the columns author and file": "type each name beside its text",
    r"with --reference": "under “Texts by other people”",
    r"with --keep-all": "with “Keep everything” under Options",
    r"add --keep-all": "tick “Keep everything” under Options",
    r"with --encoding(?: \([^)]*\))?": "under Options",
    r"with --language": "a language under Options",
    r"--threshold": "“When to flag a submission”, under Options",
    r"--authors": "“Number of writers”, under Options",
}


def plainly(message: str) -> str:
    message = without_options(message)
    for pattern, words in _CONTROLS.items():
        message = re.sub(pattern, words, message)
    return message
