# Any Debian-like base with Python 3.11 or later, and its venv module, will do.
ARG BASE=docker.io/library/python:3.11-slim-bookworm

FROM ${BASE} AS build
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/charsheet /opt/uv/bin/uv sync \
    --locked --no-dev --no-editable --extra postgresql \
    --compile-bytecode --no-cache --no-python-downloads --system-certs

FROM ${BASE}
RUN useradd --uid 10001 --home-dir /data --no-create-home charsheet \
    && install --directory --owner charsheet --group charsheet --mode 700 /data
COPY --from=build /opt/charsheet /opt/charsheet
ENV PATH=/opt/charsheet/bin:/usr/local/bin:/usr/bin:/bin \
    PYTHONUNBUFFERED=1 \
    CHARSHEET_DATA=/data
USER 10001
VOLUME /data
EXPOSE 8000
# A container's first process ignores SIGTERM unless it has a handler. Python has one for this.
STOPSIGNAL SIGINT
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health/')"]
ENTRYPOINT ["charsheet"]
CMD ["serve", "--host", "0.0.0.0", "--in-container"]
