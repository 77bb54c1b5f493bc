"""A release's data card: its contents, their error rate, and the man-hours spent."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import PurePath
from typing import Any

import orjson
from django.db.models import Sum

from annotation.datasets import entries
from annotation.datasets.models import Release
from annotation.images.models import Privacy, Split
from annotation.labeling import selectors as labeling
from annotation.review import estimate
from annotation.review import selectors as review
from mlcore import directions
from mlcore.formats import lsvt
from mlcore.regions import Keyword, Region
from mlcore.text import fold

COLUMNS = ("images", "full", "weak", *directions.DIRECTIONS, "illegible", "keywords", "characters")


def card_of(release: Release) -> dict[str, Any]:
    """Compute the release's data card.

    Its checksum covers each entry's name, split, photo and labels, and so is the same in any format.
    """
    splits: dict[str, Counter[str]] = {split: Counter() for split in Split.values}
    checksum, unchecked, declared = hashlib.sha256(), 0, 0
    for entry in entries.of_release(release)[1]:
        item = entries.as_item(entry)
        labels: list[Region | Keyword] = [*(item.lines or ()), *(item.keywords or ())]
        checksum.update(
            orjson.dumps(
                [entry.name, entry.split, PurePath(entry.served).stem, list(map(lsvt.entry, labels))]
                + [item.photo_fields] * bool(item.photo_fields)
            )
        )
        splits[entry.split].update(directions.count_directions(item.lines or ()))
        splits[entry.split].update(
            images=1,
            full=int(item.lines is not None),
            weak=int(item.keywords is not None),
            keywords=len(item.keywords or ()),
            characters=sum(len(fold(label.text)) for label in labels),
        )
        unchecked += not entry.checked
        declared += entry.image.privacy == Privacy.DECLARED
    project = release.project
    any_checked = release.entries.filter(checked=True).exists()
    rate = estimate.error_rate(review.evidence(project).values()) if any_checked else None
    return {
        "project": project.name,
        "day": str(project.day_of(release.created_at)),
        "checksum": checksum.hexdigest(),
        "splits": [
            {"split": split} | {name: counts[name] for name in COLUMNS} for split, counts in splits.items()
        ],
        "unchecked": unchecked,
        "declared_anonymous": declared,
        "left_out_awaiting_review": labeling.unreviewed(project).count(),
        "left_out_in_rework": labeling.in_rework(project).count(),
        "error_rate": rate and asdict(rate),
        "man_hours": project.pay_lines.aggregate(all=Sum("milliseconds", default=0))["all"] / 3_600_000,
    }


def as_markdown(release: Release, changes: Sequence[dict[str, str]]) -> str:
    """Render the card, always in English, so that a release is the same bytes whoever exports it."""
    card = release.card or {}
    table = [("split", *COLUMNS), ("---",) * (1 + len(COLUMNS))]
    table += [tuple(str(row[name]) for name in ("split", *COLUMNS)) for row in card["splits"]]
    measured = (
        f"{rate['rate']:.2%} (95% interval {rate['low']:.2%} to {rate['high']:.2%}), over the "
        f"{rate['units']} lines and keywords that spot-checks accepted"
        if (rate := card["error_rate"])
        else "not measured"
    )
    lines = [
        f"# {_escape_markdown(card['project'])}: {_escape_markdown(release.name)}",
        "",
        *(f"| {' | '.join(row)} |" for row in table),
        "",
        f"- Made on {card['day']}.",
        f"- Error rate: {measured}.",
        f"- Images that were accepted without a spot-check: {card['unchecked']}.",
        f"- Man-hours of labelling and review in the project: {card['man_hours']:.1f}.",
        f"- Images declared anonymous, and so not searched for faces: {card['declared_anonymous']}.",
        f"- Checksum of its names, splits, photos and labels as it was made: {card['checksum']}.",
    ]
    if changes:
        lines += ["", "## Changed since, for privacy", ""]
        lines += [f"- {_escape_markdown(one['name']) or 'A photo'}: {one['change']}" for one in changes]
    return "\n".join([*lines, ""])


def _escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|&])", r"\\\1", " ".join(text.split()))
