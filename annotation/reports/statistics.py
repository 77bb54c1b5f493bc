"""The accepted labels in numbers, as in Table 2 of the C-SVT paper. Characters are letters and digits."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
from django.db.models import Count, Exists, OuterRef, QuerySet, Sum, Value

from annotation.images.models import Split, Tag
from annotation.labeling.models import AcceptedLabel, Kind
from annotation.projects.models import Project
from annotation.reports.aggregates import Joined
from mlcore.directions import DIRECTIONS
from mlcore.text import is_ideograph

RARE = 5
_SUMMED = (*DIRECTIONS, "illegible")
_COLUMNS = ("images", *_SUMMED, "characters", "chinese")


def statistics(project: Project) -> dict[str, Any]:
    """Count the accepted labels' images, lines and characters by kind and split, as an export has them."""
    labels = project.accepted_labels.all()
    counts, frequencies = _counts_by_split(project, labels)
    rows = [
        {"kind": kind.value, "split": split or None} | {name: found[name] for name in _COLUMNS}
        for kind in (Kind.FULL, Kind.WEAK)
        for split in (*Split.values, "")
        if (found := counts[kind, split])["images"]
    ]
    has_weak = Exists(AcceptedLabel.objects.filter(image=OuterRef("image"), kind=Kind.WEAK))
    commonest_first = sorted(frequencies.items(), key=lambda pair: (-pair[1], pair[0]))
    return {
        "rows": rows,
        "images": sum(found["images"] for found in counts.values())
        - labels.filter(has_weak, kind=Kind.FULL).count(),
        "distinct": len(frequencies),
        "rare": sum(count < RARE for count in frequencies.values()),
        "frequencies": [{"character": one, "count": count} for one, count in commonest_first],
    }


def _counts_by_split(
    project: Project, labels: QuerySet[AcceptedLabel]
) -> tuple[dict[tuple[str, str], Counter[str]], Counter[str]]:
    """Return the `_COLUMNS` of each kind and split, and each character's frequency.

    Most labels are train, and looking up every label's split is slow. So train is a kind's total less the
    other splits. One statement reads both, so that they are of the same moment.
    """
    sums = (
        Joined("text"),
        Joined("withheld_text"),
        Count("pk"),
        *(Sum(name, default=0) for name in _SUMMED),
    )
    # Grouping by constants spares the database from sorting the texts.
    full, weak = (
        labels.filter(kind=kind).values_list(Value(kind.value), Value(Split.TRAIN.value)).annotate(*sums)
        for kind in (Kind.FULL, Kind.WEAK)
    )
    other_groups = project.duplicate_groups.filter(split__in=(Split.VAL, Split.TEST, ""))
    others = AcceptedLabel.objects.filter(image__group__in=other_groups).exclude(kind=Kind.CONFIRM)
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    frequencies = Counter[str]()
    for kind, split, text, withheld, *numbers in full.union(
        weak, others.values_list("kind", "image__group__split").annotate(*sums), all=True
    ):
        characters = Counter(_count_characters(text or "")) - Counter(_count_characters(withheld or ""))
        chinese = sum(count for character, count in characters.items() if is_ideograph(character))
        found = dict(zip(_COLUMNS, (*numbers, sum(characters.values()), chinese), strict=True))
        counts[kind, split].update(found)
        if split == Split.TRAIN:
            frequencies.update(characters)
        else:
            counts[kind, Split.TRAIN].subtract(found)
    return counts, frequencies


def _count_characters(text: str) -> dict[str, int]:
    counts = np.bincount(np.frombuffer(text.encode("utf-32-le"), np.uint32))
    return {chr(code): int(counts[code]) for code in np.flatnonzero(counts).tolist() if code != ord("\n")}


def tags(project: Project) -> list[str]:
    """List the tags that the project's images have."""
    return list(
        Tag.objects.filter(image__project=project).order_by("name").values_list("name", flat=True).distinct()
    )
