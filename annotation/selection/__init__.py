"""Active learning: scoring the images that lack labels, choosing among them, and ordering the queue."""
