"""Every line of a project: searching, checking and replacing them."""
