"""One photo as a network sees it. Reading and matching know a network only through this."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from mlcore.networks.manifest import Settings
from mlcore.photos import Pixels
from mlcore.regions import Doubt, Points

SURE = 0.9
"""A character that is less probable than this is marked as doubtful."""
MIN_CHANCE = 0.001
"""Its alternatives are those that are more probable than this."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """A box that may hold a line. It starts with its top edge, but the text may run any way."""

    points: Points
    score: float


@dataclass(frozen=True, slots=True)
class Alignment:
    """Where along a track a keyword fits, in shares of the track's length, and how badly."""

    keyword: str
    distance: float
    start: float
    end: float
    same_form: bool
    """False if it only fits in another case or width, or as traditional for simplified characters."""


@dataclass(frozen=True, slots=True)
class Letter:
    """Where along its track a character was read, as a share of the length, and with what probability."""

    place: float
    chance: float


@dataclass(frozen=True, slots=True)
class Reading:
    track: Points
    text: str
    confidence: float
    alignments: tuple[Alignment, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    letters: tuple[Letter, ...] = ()
    """One for each character of the text, if the network can tell."""


class Scene(ABC):
    """Holds what a network computes once per photo. Its settings may change. For one thread at a time."""

    def __init__(self, pixels: Pixels, settings: Settings) -> None:
        self.pixels = pixels
        self.settings = settings

    @abstractmethod
    def propose(self, min_score: float) -> list[Proposal]:
        """The boxes that the detector gives at least this score."""

    @abstractmethod
    def recognise(self, tracks: Sequence[Points], keywords: Sequence[str] = ()) -> list[Reading]:
        """What each track says, and each place in it within `settings.max_distance` of a keyword."""

    @abstractmethod
    def stands_upright(self, reading: Reading) -> bool:
        """Whether the line is a column: its characters stand one above the other."""
