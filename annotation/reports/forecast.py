"""What the tasks that are not yet accepted will take, going by the work so far."""

from dataclasses import dataclass

from annotation.labeling.models import Kind

PAPER_SECONDS = {Kind.FULL.value: 792.0, Kind.WEAK.value: 8.6}
"""Per image in the C-SVT campaign: 6,600 man-hours for 30,000 full labels, and 960 for 400,000 weak ones."""


@dataclass(frozen=True, slots=True)
class Done:
    """The work on one kind of task so far."""

    first_seconds: float
    rework_seconds: float
    review_seconds: float
    submitted: int
    """Images that people have labelled at least once."""
    accepted: int
    cents_per_second: float
    cents_per_image: float
    """What is paid by the item, for labelling and review together."""


@dataclass(frozen=True, slots=True)
class Left:
    seconds: float
    cents: float
    assumed: bool
    """Whether nothing of the kind has been timed yet, so that the paper's pace stands in."""


def left(kind: str, done: Done, *, to_label: int, unaccepted: int) -> Left:
    """An image that is not accepted yet is taken to need as much rework and review as the accepted did."""
    timed = bool(done.submitted and done.first_seconds)
    first = done.first_seconds / done.submitted if timed else PAPER_SECONDS.get(kind, 0)
    afterwards = (done.rework_seconds + done.review_seconds) / done.accepted if done.accepted else 0
    seconds = to_label * first + unaccepted * afterwards
    cents = seconds * done.cents_per_second + unaccepted * done.cents_per_image
    return Left(seconds, cents, assumed=bool(to_label) and not timed)
