"""Photos: their files, identity and split."""
