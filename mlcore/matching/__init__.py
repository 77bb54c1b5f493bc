"""Online Proposal Matching: finding the boxes of a weak label's keywords, with any network."""

from mlcore.matching.matcher import Match, clashes, find, match, nearest, prefill

__all__ = ["Match", "clashes", "find", "match", "nearest", "prefill"]
