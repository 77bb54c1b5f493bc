"""The site: settings, URLs, the web and worker entry points, and the command line."""
