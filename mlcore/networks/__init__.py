"""The networks that find and read text. `registry` loads them."""
