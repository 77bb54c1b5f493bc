"""Fine-tuning on full and weak labels."""
