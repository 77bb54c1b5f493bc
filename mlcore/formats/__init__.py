"""Label files as other tools read and write them."""
