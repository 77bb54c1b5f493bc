"""Spot-checks and verdicts."""
