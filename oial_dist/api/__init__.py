"""The functions of the Python API, and their results. They build the requests that the command line builds."""
