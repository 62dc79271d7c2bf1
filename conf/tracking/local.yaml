# MLFLOW_TRACKING_URI if that is set, else SQLite in the store.
uri: null
