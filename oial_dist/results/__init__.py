"""Results as the Python API gives them: they convert to tables, plot themselves and display in a notebook."""
