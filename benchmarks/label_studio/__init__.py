"""The Label Studio side of the comparisons."""
