# A private Ray on all usable cores, or the cluster at `cluster.address`.
kind: local
