"""What a model makes of a labelled photo, and how that counts when two models are compared."""

from collections.abc import Sequence
from typing import NamedTuple

from mlcore.metrics import Tally, tally_lines
from mlcore.networks.lines import read_image
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.prefill.vote import Vote
from mlcore.prefill.work import seconds_to_correct
from mlcore.regions import Region


class ModelOutput(NamedTuple):
    lines: Sequence[Region]
    prefill: Sequence[Region] | None = None
    """What a full task would open with. It is made only for photos with a full label."""

    def tally_against(self, truth: Sequence[Region]) -> Tally:
        return tally_lines(truth, self.lines)._replace(
            unaided_seconds=seconds_to_correct(truth, ()),
            aided_seconds=seconds_to_correct(truth, self.prefill or ()),
        )


def of(reader: Reader, pixels: Pixels, *, with_prefill: bool) -> ModelOutput:
    encoded = reader.encode(pixels)
    return ModelOutput(read_image(encoded), Vote.on(encoded).suggestions(encoded) if with_prefill else None)
