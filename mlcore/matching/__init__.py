"""Online Proposal Matching: finding the boxes of a weak label's keywords, with any network."""

from mlcore.matching.matcher import Match, confirmed, find, match, nearest, overlaps_any, prefill

__all__ = ["Match", "confirmed", "find", "match", "nearest", "overlaps_any", "prefill"]
