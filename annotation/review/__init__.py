"""Spot-checks and verdicts, gold tasks, second opinions and disputes."""
