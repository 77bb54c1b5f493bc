"""A whole site in a folder, in a form that either database and any later version can restore."""
