"""The export job: the photos and their labels in one format, with a manifest and checksums."""

import hashlib
import io
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import orjson

from annotation.datasets import archives, cards, entries, privacy
from annotation.datasets.models import Entry
from annotation.jobs.runner import Attempt
from annotation.labeling import selectors
from mlcore.formats import exports, label_set

CHECKSUMS = "SHA256SUMS"
CARD = "README.md"


def run(attempt: Attempt) -> dict[str, Any]:
    out = attempt.job.parameters.get("out")
    with archives.folder(Path(out)) if out else archives.zipped(attempt.job) as put, _summed(put) as summed:
        report = _write(attempt, summed)
    return report | {"downloadable": not out}


def _write(attempt: Attempt, put: exports.Put) -> dict[str, Any]:
    project, given = attempt.project, attempt.job.parameters
    release = project.releases.get(pk=given["release"]) if given.get("release") else None
    chosen: Iterable[Entry]
    if release:
        total, chosen = entries.of_release(release).count(), entries.of_release(release).iterator(500)
    else:
        total, chosen = entries.current(attempt, with_unreviewed=given.get("unreviewed", False))
    counts = dict.fromkeys(("images", "full_labels", "weak_labels", "unchecked", "renamed"), 0)
    splits = {}

    def items() -> Iterator[exports.Item]:
        for entry in chosen:
            yield (item := entries.as_item(entry, with_matches=given.get("matches", False)))
            splits[item.name.stem] = entry.split
            counts["images"] += 1
            counts["full_labels"] += bool(entry.full)
            counts["weak_labels"] += bool(entry.weak)
            counts["unchecked"] += not entry.checked
            counts["renamed"] += entry.name != entry.image.name
            attempt.progress(counts["images"] / total)

    losses = exports.write(given["format"], items(), put, with_photos=not given.get("labels_only"))
    not_held = Counter({loss.code: loss.count for loss in losses})
    counts["images"] -= not_held["photos"] + not_held["names"]
    counts["full_labels"] -= not_held["names"]
    counts["weak_labels"] -= not_held["weak_labels"]
    if release:
        changes = entries.changes(release)
        put(CARD, io.BytesIO(cards.as_markdown(release, changes).encode()))
        about: dict[str, Any] = {"release": release.name, "changed_since": len(changes)}
    else:
        about = {
            "left_out_images": project.images.count() - counts["images"],
            "left_out_awaiting_review": 0
            if given.get("unreviewed")
            else selectors.unreviewed(project).count(),
            "left_out_in_rework": selectors.in_rework(project).count(),
            "left_out_blurring": privacy.waiting(project).count(),
        }
    manifest = {
        "format": label_set.MANIFEST_FORMAT,
        "version": 1,
        "labels": given["format"],
        "counts": counts | about,
        "not_held": not_held,
        "splits": splits,
    }
    put(label_set.MANIFEST, io.BytesIO(orjson.dumps(manifest, option=orjson.OPT_INDENT_2)))
    return counts | about | {"format": given["format"], "losses": list(map(asdict, losses))}


@contextmanager
def _summed(put: exports.Put) -> Iterator[exports.Put]:
    """Also lists each file as `sha256sum --check` takes it."""
    with tempfile.TemporaryFile() as sums:

        def summed(name: str, file: IO[bytes]) -> None:
            start, digest = file.tell(), hashlib.sha256()
            while piece := file.read(2**20):
                digest.update(piece)
            sums.write(f"{digest.hexdigest()}  {name}\n".encode())
            file.seek(start)
            put(name, file)

        yield summed
        sums.seek(0)
        put(CHECKSUMS, sums)
