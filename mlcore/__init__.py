"""Regions, formats, metrics and networks for reading text in photos. No Django in here."""
