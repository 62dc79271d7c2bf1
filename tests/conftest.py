"""Settings that every test shares."""

import os

from hypothesis import HealthCheck, settings

# Set before anything imports MLflow or an S3 client, and inherited by every process that a test starts.
os.environ.update(MLFLOW_DISABLE_TELEMETRY="true", MLFLOW_MODEL_CATALOG_URI="", AWS_EC2_METADATA_DISABLED="true")
os.environ.pop("MLFLOW_TRACKING_URI", None)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
