"""Long work: the database row is the truth, and a Celery message only names it."""
