"""How a call to MLflow fails."""

from oial_dist.base.errors import RunError


class TrackingError(RunError):
    """MLflow cannot be used for now. The message is the cause alone."""


class RefusalError(TrackingError):
    """MLflow works, and will not take this run."""
