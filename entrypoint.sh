#!/bin/sh
# PAN's contract: entrypoint.sh -i CORPUS -o OUT [-m MODELS] [other options of `verifier run`].
# Without -i and -o it reads $inputDataset and $outputDir, as TIRA sets them.
set -eu

home=$(dirname "$(readlink -f "$0")")

# A checkout sets itself up on first use. The image has its environment, and no Makefile.
if [ -f "$home/Makefile" ] && ! [ "$home/.venv/.ready" -nt "$home/pyproject.toml" ]; then
    make -C "$home" setup >&2 || exit 2
fi
exec "$home/.venv/bin/verifier" run "$@"
