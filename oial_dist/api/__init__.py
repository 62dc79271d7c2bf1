"""The functions of the Python API. Their arguments become overrides, so they take what the command line takes."""
