"""The lines that a full task opens with. They are chosen to save a person's time, and not for F."""
