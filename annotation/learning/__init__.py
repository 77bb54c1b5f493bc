"""Training runs, model versions and pre-fill."""
