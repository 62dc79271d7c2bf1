# A Ray head, workers and an MLflow server on one machine, and a sweep of a billion games a variant.
#
#   export RAY_AUTH_TOKEN=$(openssl rand -hex 32)
#   docker compose -f jobs/compose.yaml run --build --rm sweep
#
# The store and MLflow's data are in volumes, which `docker compose down` keeps.
name: oial

x-node: &node
  image: oial-dist
  init: true
  environment:
    RAY_AUTH_TOKEN: ${RAY_AUTH_TOKEN:?set it to a secret, such as the output of openssl rand -hex 32}
    MLFLOW_TRACKING_URI: http://mlflow:5000
  pull_policy: never
  shm_size: 256mb

services:
  mlflow:
    image: oial-dist
    build: ..
    init: true
    command: >-
      mlflow server --host 0.0.0.0 --port 5000 --workers 1
      --allowed-hosts mlflow:5000,localhost:5000,127.0.0.1:5000
      --backend-store-uri sqlite:////mlflow/mlflow.db --artifacts-destination /mlflow/artifacts
    environment:
      MLFLOW_SERVER_ENABLE_JOB_EXECUTION: "false"
    ports:
      - 127.0.0.1:5000:5000
    volumes:
      - mlflow:/mlflow
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=-, "http://127.0.0.1:5000/health"]
      interval: 5s
      start_period: 60s

  head:
    <<: *node
    command: >-
      ray start --block --head --port 6379 --num-cpus 0 --object-store-memory 100000000
      --dashboard-host 0.0.0.0 --dashboard-port 8265
    ports:
      - 127.0.0.1:8265:8265
    volumes:
      - results:/results
    depends_on:
      mlflow: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=-, "http://127.0.0.1:52365/api/local_raylet_healthz"]
      interval: 5s
      start_period: 60s

  worker:
    <<: *node
    command: >-
      ray start --block --address head:6379 --num-cpus ${OIAL_CPUS_A_WORKER:-2} --object-store-memory 100000000
    deploy:
      replicas: ${OIAL_WORKERS:-2}
    restart: unless-stopped
    depends_on:
      head: {condition: service_healthy}

  sweep:
    <<: *node
    command: oial submit --follow cluster.address=http://head:8265 sweep=habits games=1e9 store=/results/oial-results
    profiles: [sweep]
    depends_on: [worker]

volumes:
  mlflow:
  results:
