"""Tasks, leases, drafts, annotations, suggestions and chunks."""
