"""What admins look at: progress, photos, chunks, hours and cost."""
