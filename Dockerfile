FROM python:3.13-slim

COPY constraints.txt pyproject.toml README.md LICENSE /src/
COPY protocol /src/protocol
COPY server /src/server
COPY client_web /src/client_web
# The compiled solver lies outside the home folder, which a volume hides.
ENV NUMBA_CACHE_DIR=/var/cache/samedeal
RUN pip install --no-cache-dir -c /src/constraints.txt /src
RUN samedeal compile
RUN useradd --create-home --uid 10001 samedeal && chown -R samedeal "$NUMBA_CACHE_DIR"

USER samedeal
WORKDIR /home/samedeal
ENV SAMEDEAL_HOST=0.0.0.0
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/livez')"]
CMD ["samedeal", "serve"]
