"""Blurring faces and plates, and keeping photos from view until that is done."""
