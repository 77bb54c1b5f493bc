"""Finding a character by its shape, with shape contexts. It needs no training and no model."""
