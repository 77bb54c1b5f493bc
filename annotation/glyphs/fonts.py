"""Adding fonts to a project's index, and removing them."""

import hashlib
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from secrets import token_hex
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.glyphs.models import Font
from annotation.images import store
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.glyphs import index, ink
from mlcore.messages import InputError

MAX_MB, MAX_FONTS = 64, 8


def add(*, project: Project, by: User, file: IO[bytes]) -> Font:
    if len(data := file.read(MAX_MB * 2**20 + 1)) > MAX_MB * 2**20:
        raise InputError(_("The font is larger than %(most)d MB.") % {"most": MAX_MB})
    sha256, folder = hashlib.sha256(data).hexdigest(), f"projects/{project.pk}/fonts/{token_hex(8)}"
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "font")).write_bytes(data)
        name, count = _name_and_character_count(path)
        _check_can_add(project, sha256)
        store.save_folder(Path(scratch), folder)
    with transaction.atomic():
        projects.lock(project)
        _check_can_add(project, sha256)
        projects.audit(project, by, "font_added", name=name)
        jobs.ensure_queued(project=project, kind=JobKind.GLYPHS)
        return project.fonts.create(name=name, sha256=sha256, path=f"{folder}/{path.name}", characters=count)


@transaction.atomic
def remove(*, font: Font, by: User) -> None:
    font.delete()
    projects.audit(font.project, by, "font_removed", name=font.name)
    jobs.ensure_queued(project=font.project, kind=JobKind.GLYPHS)
    transaction.on_commit(partial(store.delete_folder, str(PurePosixPath(font.path).parent)))


def _name_and_character_count(path: Path) -> tuple[str, int]:
    """The font's own name, and how many of its characters an index would take."""
    with suppress(OSError):
        if count := len(index.indexable_characters(path)):
            name = " ".join(filter(None, ink.load_font(path).getname()))
            return "".join(filter(str.isprintable, name))[:255] or "?", count
    raise InputError(
        _(
            "That is not a TrueType, OpenType or WOFF font "
            "with outlines of ideographs, Latin letters or digits."
        )
    )


def _check_can_add(project: Project, sha256: str) -> None:
    if project.fonts.filter(sha256=sha256).exists():
        raise Conflict("font_known", _("The project has this font already."))
    if project.fonts.count() >= MAX_FONTS:
        raise Conflict(
            "fonts_full", _("A project may add %(most)d fonts. Remove one first.") % {"most": MAX_FONTS}
        )
