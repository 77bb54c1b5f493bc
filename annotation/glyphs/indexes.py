"""A project's index of glyphs: built once by a job, kept in storage, and memory-mapped for lookups."""

import hashlib
import tempfile
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath
from secrets import token_hex
from typing import Any

from django.utils.translation import gettext as _

from annotation.glyphs.models import Font, GlyphIndex
from annotation.images import store
from annotation.jobs import services as jobs
from annotation.jobs.models import UNFINISHED
from annotation.jobs.runner import Attempt
from annotation.projects.models import Project
from annotation.rest.errors import Conflict
from mlcore.glyphs import index
from mlcore.glyphs.index import Index


def stored(fonts: Sequence[Font]) -> GlyphIndex | None:
    return GlyphIndex.objects.filter(key=_key(fonts)).first()


def for_lookup(project: Project) -> Index:
    """While an index with the project's own fonts is built, the usual one stands in."""
    if (row := stored(list(project.fonts.all()))) is None:
        if not project.jobs.filter(kind="glyphs", state__in=UNFINISHED).exists():
            jobs.ensure_queued(project=project, kind="glyphs")
        if (row := stored([])) is None:
            raise Conflict(
                "indexing", _("The index of characters is being built. That takes a minute, once.")
            )
    return opened(row.folder)


@lru_cache(8)
def opened(folder: str) -> Index:
    return Index(store.local_folder(folder))


def run(attempt: Attempt) -> dict[str, Any]:
    return {"entries": build(list(attempt.project.fonts.all()), attempt.progress).entries}


def build(fonts: Sequence[Font], watch: Callable[[float], object]) -> GlyphIndex:
    """Unless it is there already. Indexes that no project needs any more are deleted."""
    if (row := stored(fonts)) is None:
        added = [
            store.local_folder(str(path.parent)) / path.name
            for path in (PurePosixPath(one.path) for one in fonts)
        ]
        with tempfile.TemporaryDirectory() as scratch:
            entries = index.write(Path(scratch), index.rendered(index.at_hand(added)), watch)
            store.save_folder(Path(scratch), folder := f"glyphs/{token_hex(8)}")
        row, new = GlyphIndex.objects.get_or_create(
            key=_key(fonts), defaults={"folder": folder, "entries": entries}
        )
        if not new:
            store.delete_folder(folder)
    needed = {
        _key([]),
        row.key,
        *(_key(list(one.fonts.all())) for one in Project.objects.prefetch_related("fonts")),
    }
    for unused in GlyphIndex.objects.exclude(key__in=needed):
        unused.delete()
        store.delete_folder(unused.folder)
    return row


def _key(fonts: Sequence[Font]) -> str:
    return hashlib.sha256(f"{index.FORMAT} {sorted(font.sha256 for font in fonts)}".encode()).hexdigest()
