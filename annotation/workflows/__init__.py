"""Each thing that a person does, as one transaction over the apps."""
