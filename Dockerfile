FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
# A package that lacks the browser engine still installs, but an image must have it.
RUN python -m venv /opt/sphl \
    && /opt/sphl/bin/python -m pip install --no-cache-dir . \
    && /opt/sphl/bin/python -c "from sphl_app.engine import engine_problem; raise SystemExit(engine_problem())"

FROM python:3.12-slim
COPY --from=build /opt/sphl /opt/sphl
RUN useradd --uid 10001 --create-home sphl
USER 10001
WORKDIR /home/sphl
# `sphl serve` reads SPHL_PUBLIC_HOST, the host name that readers type: docker run -e SPHL_PUBLIC_HOST=...
ENV PATH=/opt/sphl/bin:$PATH PORT=5006 PYTHONUNBUFFERED=1
EXPOSE 5006
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s CMD ["python", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["sh", "-c", "exec sphl serve --address 0.0.0.0 --port \"$PORT\" --no-browser"]
