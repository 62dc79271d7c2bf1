"""Views of a run: words, terminal output, plots and what MLflow shows."""
