"""The annotators' time that labels cost in the simulations."""

LINE_SECONDS = 98
"""For one line of a full label. The paper's 13 minutes for an image are for 8 lines."""
WEAK_SECONDS = 8.6
"""The paper's time for a weak label."""
