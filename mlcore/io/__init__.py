"""Listing and reading input files in folders, archives and S3 buckets."""
