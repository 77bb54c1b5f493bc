"""Changes of state. Locks are taken in one order: the project or the person, a chunk, a task."""
