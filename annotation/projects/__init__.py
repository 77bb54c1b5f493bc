"""Projects, their policy, members and roles, the audit log and notices."""
