"""The accepted labels in numbers, as in Table 2 of the C-SVT paper. Characters are letters and digits."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count, Sum

from annotation.images.models import Split, Tag
from annotation.labeling.models import Kind
from annotation.projects.models import Project
from mlcore.directions import DIRECTIONS
from mlcore.text import is_ideograph

RARE = 5
_COUNTED = (*DIRECTIONS, "illegible")


def statistics(project: Project) -> dict[str, Any]:
    labels = project.accepted_labels.exclude(kind=Kind.CONFIRM)
    characters: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for kind, split, text in labels.values_list("kind", "image__group__split", "text").iterator():
        characters[kind, split].update(text.replace("\n", ""))
    sums = labels.values_list("kind", "image__group__split").annotate(
        Count("pk"), *(Sum(name) for name in _COUNTED)
    )
    rows = [
        {"kind": kind, "split": split or None, "images": images}
        | dict(zip(_COUNTED, counts, strict=True))
        | {
            "characters": characters[kind, split].total(),
            "chinese": sum(
                count for character, count in characters[kind, split].items() if is_ideograph(character)
            ),
        }
        for kind, split, images, *counts in sorted(
            sums, key=lambda row: (row[0], [*Split.values, ""].index(row[1]))
        )
    ]
    frequencies = sum(characters.values(), Counter[str]())
    return {
        "rows": rows,
        "images": labels.values("image").distinct().count(),
        "distinct": len(frequencies),
        "rare": sum(count < RARE for count in frequencies.values()),
        "frequencies": [{"character": one, "count": count} for one, count in frequencies.most_common()],
    }


def tags(project: Project) -> list[str]:
    return list(
        Tag.objects.filter(image__project=project).order_by("name").values_list("name", flat=True).distinct()
    )
