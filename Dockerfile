# One image for every role: Ray's head and workers, the MLflow server, and `oial` itself.

# Buildah would mount the whole checkout, whatever .dockerignore says, and let pip write into it.
FROM scratch AS checkout
COPY . /source

FROM python:3.11.13-slim-bookworm

# KubeRay's health probes call wget. Debian keeps only its latest build, so a pin would soon fail.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends wget \
    && rm -rf /var/lib/apt/lists/*

# Into /usr/local, which is on the PATH of the login shell that KubeRay may use. The source stays out of the image.
RUN --mount=type=bind,from=checkout,source=/source,target=/source \
    cp -r /source /tmp/build \
    && pip install --no-cache-dir --constraint /source/constraints.txt /tmp/build \
    && rm -rf /tmp/build

# Unless it finds ray_bootstrap_config.yaml in its home, a Ray head asks three clouds' metadata services where it is.
RUN useradd --create-home --uid 1000 oial \
    && echo '{}' > /home/oial/ray_bootstrap_config.yaml \
    && install --directory --owner oial --group oial /results /mlflow

ENV HOME=/home/oial \
    RAY_AUTH_MODE=token \
    RAY_USAGE_STATS_ENABLED=0 \
    RAY_USAGE_STATS_REPORT_URL=nowhere \
    MLFLOW_DISABLE_TELEMETRY=true \
    MLFLOW_MODEL_CATALOG_URI=""

USER 1000:1000
WORKDIR /results
CMD ["oial", "--help"]
