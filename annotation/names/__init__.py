"""A project's known names: the list that its admins give, and its accepted keywords."""
