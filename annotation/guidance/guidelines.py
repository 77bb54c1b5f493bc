"""A project's guidelines: their pictures and examples, and who has seen them as they are now."""

import hashlib
from datetime import timedelta
from typing import IO

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.guidance.models import Example, GuidelinesSeen, Picture
from annotation.images import services as images
from annotation.images import visibility
from annotation.labeling.models import UNFINISHED, Annotation, Kind, Purpose
from annotation.projects import services as projects
from annotation.projects.models import Project, Role
from mlcore.copies import clean_copy, thumbnail
from mlcore.messages import InputError

MAX_PICTURES, MAX_EXAMPLES = 200, 200
MAX_PICTURE_MB, PICTURE_SIDE = 20, 1400
UNUSED_LASTS = timedelta(days=1)


def add_picture(project: Project, file: IO[bytes]) -> Picture:
    """Store a picture without its metadata. Those that the guidelines have not used for a day are deleted."""
    if len(given := file.read(MAX_PICTURE_MB * 2**20 + 1)) > MAX_PICTURE_MB * 2**20:
        raise InputError(_("A picture may have %(most)d MB.") % {"most": MAX_PICTURE_MB})
    data = thumbnail(clean_copy(given).data, PICTURE_SIDE)
    old = project.pictures.filter(created_at__lt=timezone.now() - UNUSED_LASTS).values_list("key", flat=True)
    project.pictures.filter(key__in=[key for key in old if key not in project.guidelines]).delete()
    if project.pictures.count() >= MAX_PICTURES:
        raise InputError(_("The guidelines may have %(most)d pictures.") % {"most": MAX_PICTURES})
    key = hashlib.sha256(data).hexdigest()[:24]
    return project.pictures.get_or_create(key=key, defaults={"data": data})[0]


def copy_pictures(source: Project, project: Project) -> None:
    for picture in source.pictures.iterator(10):
        if picture.key in project.guidelines:
            project.pictures.create(key=picture.key, data=picture.data)


@transaction.atomic
def add_example(*, annotation: Annotation, by: User, line: int | None, is_right: bool, note: str) -> Example:
    """Show a label to all the project's people. So its photo, or a near-duplicate, can't be testing them."""
    image = annotation.image
    projects.lock(project := image.project)
    visibility.refuse_erased(image)
    if annotation.kind == Kind.CONFIRM or (line is not None and line >= len(annotation.labels)):
        raise InputError(_("An example is a full or weak label, or one of its lines."))
    tests = project.tasks.filter(image__group=image.group_id, state__in=UNFINISHED).exclude(
        purpose=Purpose.REGULAR
    )
    if project.accepted_labels.filter(gold=True, image__group=image.group_id).exists() or tests.exists():
        raise Conflict(
            "gold",
            _("This photo or its near-duplicate is gold or awaits a second opinion. Use another."),
        )
    if project.examples.count() >= MAX_EXAMPLES:
        raise InputError(_("The guidelines may have %(most)d examples.") % {"most": MAX_EXAMPLES})
    projects.audit(project, by, "example_added", **images.audit_details(image))
    return project.examples.create(
        image=image, annotation=annotation, line=line, is_right=is_right, note=note
    )


@transaction.atomic
def remove_example(*, project: Project, by: User, example_id: int) -> None:
    example = project.examples.get(pk=example_id)
    projects.audit(project, by, "example_removed", **images.audit_details(example.image))
    example.delete()


def examples(project: Project) -> QuerySet[Example]:
    """Return the examples whose photos may be shown."""
    return (
        project.examples.filter(visibility.visible("image"))
        .select_related("image", "annotation")
        .order_by("pk")
    )


def version(project: Project) -> str:
    """Return a digest that changes with the text and with each new example, or nothing without either."""
    newest = project.examples.order_by("pk").values_list("pk", flat=True).last()
    if not project.guidelines.strip() and newest is None:
        return ""
    return hashlib.sha256(f"{newest} {project.guidelines}".encode()).hexdigest()[:16]


def is_new_to(user: User, role: Role, project: Project, current: str) -> bool:
    """Admins write the guidelines, so to them they are never new."""
    seen = GuidelinesSeen.objects.filter(member__project=project, member__user=user, version=current)
    return bool(current) and role != Role.ADMIN and not seen.exists()


def mark_seen(user: User, project: Project, seen: str) -> None:
    if member := project.members.filter(user=user).first():
        GuidelinesSeen.objects.update_or_create(member=member, defaults={"version": seen})
