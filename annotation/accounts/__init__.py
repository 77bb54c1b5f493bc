"""Users, invitations and API tokens."""
