"""The Django apps. Each imports only from those before it in INSTALLED_APPS."""
