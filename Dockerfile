ARG BASE_IMAGE=python:3.11-slim

FROM ${BASE_IMAGE} AS build
COPY pyproject.toml constraints.txt README.md /source/
COPY verifier /source/verifier
COPY models /source/models
# Bytecode is kept: on a read-only file system it would be compiled again at every start.
RUN python3 -m venv /app/.venv \
    && /app/.venv/bin/pip install --no-cache-dir --only-binary :all: \
        --constraint /source/constraints.txt /source \
    && /app/.venv/bin/pip uninstall --yes pip setuptools \
    && find /app/.venv -type d \( -name tests -o -name test_data \) -prune -exec rm -r {} +
COPY entrypoint.sh /app/
# A copy of the source made on Windows may have lost the executable bit.
RUN chmod -R a+rX /app && chmod a+x /app/entrypoint.sh

# No USER: TIRA's output folder may belong to root. Any other uid works too.
FROM ${BASE_IMAGE}
COPY --from=build /app /app
ENV PATH=/app/.venv/bin:$PATH PYTHONDONTWRITEBYTECODE=1
ENTRYPOINT ["/app/entrypoint.sh"]
