"""What a line is, beyond its place and text: its fields, and the sign that it belongs to."""
