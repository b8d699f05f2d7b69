# From the project's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/hotfoot \
    && /opt/hotfoot/bin/pip install --no-cache-dir -c /source/deploy/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home hotfoot && install -d -o hotfoot -m 700 /data
COPY --from=build /opt/hotfoot /opt/hotfoot
USER 10001
ENV PATH=/opt/hotfoot/bin:$PATH HOTFOOT_DATA=/data HOTFOOT_LAN=1 HOTFOOT_NO_BROWSER=1
VOLUME /data
EXPOSE 4747
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/healthz' % os.getenv('HOTFOOT_PORT', 4747))"]
CMD ["hotfoot", "serve"]
