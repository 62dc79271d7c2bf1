# An `mlflow server` at its default address. `tracking.uri` names another.
uri: http://127.0.0.1:5000
