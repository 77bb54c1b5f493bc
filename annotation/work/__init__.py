"""The endpoints that hand out and take in work, each one transaction across the apps before it."""
