"""Deciding which photo gets which label next, so that each man-hour teaches the model most."""
