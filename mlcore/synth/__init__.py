"""Generated shop signs with exact labels."""
