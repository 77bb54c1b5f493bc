"""The names that a tap or a stroke on a sign may mean, for the weak editor."""

from mlcore.name_reading.offers import Offer, offers_for

__all__ = ["Offer", "offers_for"]
