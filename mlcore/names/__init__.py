"""Known names: an index of them, and the search for those that a line may show."""
