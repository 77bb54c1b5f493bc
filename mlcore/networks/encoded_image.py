"""The interface through which reading and matching use a network on one photo, and its results."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from mlcore.names.known import KnownNames
from mlcore.names.lattice import Lattice
from mlcore.networks.manifest import Settings
from mlcore.photos import Pixels
from mlcore.regions import Doubt, Points

CONFIDENT = 0.9
"""A character that is less probable than this is marked as doubtful."""
MIN_ALTERNATIVE_PROBABILITY = 0.001
"""A doubtful character's alternatives are those that are more probable than this."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """A box that may hold a line. It starts with its top edge, but the text may run any way."""

    points: Points
    score: float


@dataclass(frozen=True, slots=True)
class Alignment:
    """Where a keyword fits along a track, in shares of its length, and at what distance."""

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
    lattice: Lattice | None = field(default=None, compare=False, repr=False)
    """The frames that the text was decoded from, if the network has frames."""


class EncodedImage(ABC):
    """One photo, with the network's cached outputs for it. Its settings may change. Not thread-safe."""

    def __init__(self, pixels: Pixels, settings: Settings, names: KnownNames | None = None) -> None:
        self.pixels = pixels
        self.settings = settings
        self.names = names

    @abstractmethod
    def propose(self, min_score: float) -> list[Proposal]:
        """The boxes that the detector gives at least this score, in one view of the whole photo."""

    def propose_all(self, min_score: float) -> list[Proposal]:
        """As `propose`, but a network that can also looks closer at a large photo, for its small text."""
        return self.propose(min_score)

    @abstractmethod
    def recognise(self, tracks: Sequence[Points], keywords: Sequence[str] = ()) -> list[Reading]:
        """Read each track, and align each keyword wherever it is within `settings.max_distance`."""

    @abstractmethod
    def stands_upright(self, reading: Reading) -> bool:
        """Whether the line is a column: its characters stand one above the other."""
