"""The time ledger and pay rates."""
