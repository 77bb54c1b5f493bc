"""What an accepted label's row keeps for searching and for the statistics."""

from collections.abc import Sequence
from typing import Any

from annotation.images.models import Image
from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel, Kind
from mlcore.directions import DIRECTIONS, count_directions
from mlcore.regions import Region
from mlcore.text import fold

FIELDS = ("text", "withheld_text", "illegible", *DIRECTIONS)


def summary(kind: str, stored: Sequence[visible.Stored], covers: Sequence[visible.Stored]) -> dict[str, Any]:
    """Return the `FIELDS` of a label. As in an export, a line under a blur counts as illegible."""
    shown = visible.labels(kind, stored, covers)
    lines = (Region(line["points"], line["text"], line.get("illegible", False)) for line in shown)
    counts = count_directions(lines if kind == Kind.FULL else ())
    withheld = (one["text"] for one, seen in zip(stored, shown, strict=True) if not seen["text"])
    return {
        "text": "\n".join(fold(one["text"]) for one in stored),
        "withheld_text": "".join(map(fold, withheld)),
        **{name: counts[name] for name in ("illegible", *DIRECTIONS)},
    }


def refresh(image: Image) -> None:
    """Summarise the image's accepted labels again, after its blurs have changed."""
    for pk, kind, stored in image.accepted_labels.values_list("pk", "kind", "annotation__labels"):
        AcceptedLabel.objects.filter(pk=pk).update(**summary(kind, stored, image.covers))
