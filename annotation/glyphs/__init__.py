"""Finding characters by their shape: the fonts, their index, and the shapes in accepted labels."""
