"""A project's index of glyphs: built once by a job, kept in storage, and memory-mapped for lookups."""

import hashlib
import tempfile
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import lru_cache
from pathlib import Path, PurePosixPath
from secrets import token_hex
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.errors import Conflict
from annotation.glyphs.models import Font, GlyphIndex
from annotation.images import store
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED, Job, JobState
from annotation.jobs.runner import Attempt
from annotation.projects.models import Project
from mlcore.glyphs import index
from mlcore.glyphs.index import ShapeIndex

RETRY_AFTER = timedelta(minutes=10)
"""How long after a failed or cancelled build a lookup queues another."""


def load(fonts: Sequence[Font]) -> ShapeIndex | None:
    """Return the stored index for these fonts, or None.

    One whose files are lost is deleted, to be rebuilt.
    """
    if row := GlyphIndex.objects.filter(key=_key(fonts)).first():
        try:
            return _open(row.folder)
        except FileNotFoundError:
            row.delete()
    return None


def for_lookup(project: Project) -> ShapeIndex:
    """Return the project's index, queueing its build if needed. The default index stands in meanwhile."""
    if own := load(fonts := list(project.fonts.all())):
        return own
    builds = Job.objects.filter(Q(project=project) if fonts else Q(project__fonts=None), kind=JobKind.GLYPHS)
    ended = builds.filter(
        state__in=(JobState.FAILED, JobState.CANCELLED), finished_at__gt=timezone.now() - RETRY_AFTER
    )
    under_way = builds.filter(state__in=UNFINISHED).exists()
    failed = not under_way and ended.exists()
    if not (under_way or failed):
        jobs.ensure_queued(project=project, kind=JobKind.GLYPHS)
    if usual := load([]):
        return usual
    if failed:
        raise Conflict(
            "no_index",
            _("The index of characters was not built. An admin can try again on the Characters page."),
        )
    raise Conflict("indexing", _("The index of characters is being built. Try again in about a minute."))


@lru_cache(8)
def _open(folder: str) -> ShapeIndex:
    return ShapeIndex(store.local_folder(folder))


def run(attempt: Attempt) -> dict[str, Any]:
    return {"entries": len(build(list(attempt.project.fonts.all()), attempt.progress).texts)}


def build(fonts: Sequence[Font], watch: Callable[[float], object]) -> ShapeIndex:
    """Return the index for these fonts, building it if needed, and delete those that no project uses."""
    if load(fonts) is None:
        paths = [PurePosixPath(font.path) for font in fonts]
        repertoire = index.choose_repertoire(
            [store.local_folder(str(path.parent)) / path.name for path in paths]
        )
        with tempfile.TemporaryDirectory() as scratch:
            index.write(Path(scratch), index.render_glyphs(repertoire), watch)
            store.save_folder(Path(scratch), folder := f"glyphs/{token_hex(8)}")
        if not GlyphIndex.objects.get_or_create(key=_key(fonts), defaults={"folder": folder})[1]:
            store.delete_folder(folder)
    needed = [[], fonts, *(list(one.fonts.all()) for one in Project.objects.prefetch_related("fonts"))]
    for unused in GlyphIndex.objects.exclude(key__in=set(map(_key, needed))):
        unused.delete()
        store.delete_folder(unused.folder)
    return _open(GlyphIndex.objects.get(key=_key(fonts)).folder)


def _key(fonts: Sequence[Font]) -> str:
    return hashlib.sha256(f"{index.FORMAT} {sorted(font.sha256 for font in fonts)}".encode()).hexdigest()
