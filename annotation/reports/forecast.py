"""Forecasting the remaining work from the work so far."""

from dataclasses import dataclass

from annotation.costs.models import PAPER_SECONDS


@dataclass(frozen=True, slots=True)
class FinishedWork:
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

    @property
    def rework_and_review_seconds(self) -> float:
        """The seconds of rework and review for each accepted image."""
        return (self.rework_seconds + self.review_seconds) / self.accepted if self.accepted else 0

    def cents(self, seconds: float, images: int) -> float:
        return seconds * self.cents_per_second + images * self.cents_per_image


@dataclass(frozen=True, slots=True)
class RemainingWork:
    seconds: float
    cents: float
    assumed: bool
    """Whether nothing of the kind has been timed yet, so that the paper's pace stands in."""


def remaining_work(kind: str, done: FinishedWork, *, to_label: int, unaccepted: int) -> RemainingWork:
    """Estimate the time and cost of the unaccepted images, with as much rework and review as so far."""
    timed = bool(done.submitted and done.first_seconds)
    first = done.first_seconds / done.submitted if timed else PAPER_SECONDS.get(kind, 0)
    seconds = to_label * first + unaccepted * done.rework_and_review_seconds
    return RemainingWork(seconds, done.cents(seconds, unaccepted), assumed=bool(to_label) and not timed)
