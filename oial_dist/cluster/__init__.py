"""Playing spans of games on many cores: a scheduler, and the executors that carry out its orders."""

from oial_dist.cluster.pool import Batch, Pool
from oial_dist.cluster.protocol import Finished, Job
from oial_dist.cluster.settings import ClusterSettings

__all__ = ["Batch", "ClusterSettings", "Finished", "Job", "Pool"]
