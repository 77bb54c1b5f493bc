"""Finding faces and number plates, and blurring them. Only `detector` loads models."""
