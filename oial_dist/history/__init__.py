"""Past runs, whatever their kind: selecting, listing, exporting, auditing, tidying, and sending them to MLflow."""
