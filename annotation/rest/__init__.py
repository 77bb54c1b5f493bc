"""What every endpoint shares: JSON, errors, paging and the schema."""
