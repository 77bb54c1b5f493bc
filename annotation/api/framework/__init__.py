"""What every endpoint shares: authentication, access, JSON, errors, paging and the schema."""
