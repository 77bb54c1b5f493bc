"""Blurs that are added after the detectors have run: by hand, and over plates that labels reveal.

A blur hides its pixels at once. One that may have destroyed work is then put before an admin.
"""

import logging
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePath

import shapely
from django.db.models import Q
from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.images import files, visibility
from annotation.images import services as images
from annotation.images.models import Image
from annotation.labeling import selectors as labeling
from annotation.labeling import visible
from annotation.labeling.models import DRAWN_KINDS
from annotation.labeling.visible import Stored
from annotation.privacy import anonymity
from annotation.privacy.events import PixelsWithheld
from annotation.projects import services as projects
from annotation.projects.models import Project, Role
from annotation.projects.selectors import role_of
from mlcore.geometry import repair_polygon, to_shapely
from mlcore.messages import InputError
from mlcore.privacy.covers import Cover, is_made_unreadable
from mlcore.privacy.plate_numbers import holds_plate, mentions_number
from mlcore.regions import Points, as_points

logger = logging.getLogger(__name__)

MOST_MARKED = 200
LARGE_SHARE = 0.15
"""Blurs that together hide more of a photo than this go before an admin."""
TO_REVIEW = "blurs_to_review"


@events.atomic()
def add(*, image_id: int, by: User, cover: Cover) -> Image:
    """Blur a part of a photo. The same blur by the same person is added once."""
    image = _locked(image_id)
    cover = Cover(cover.kind, repair_polygon(cover.points, image.width, image.height))
    if any(one["by"] == by.username and Cover.from_json(one) == cover for one in image.covers):
        return image
    if sum(one["by"] is not None for one in image.covers) >= MOST_MARKED:
        raise Conflict("covers", _("A photo can have at most %(most)d manual blurs.") % {"most": MOST_MARKED})
    _add(image, [cover], by)
    return image


@events.atomic()
def remove(*, image_id: int, by: User, cover_id: str) -> None:
    """Undo a blur. Where an admin undoes a plate's, its label doesn't bring the blur back."""
    image = _locked(image_id)
    if (cover := next((one for one in image.covers if one["id"] == cover_id), None)) is None:
        raise Image.DoesNotExist
    image.covers.remove(cover)
    if cover["kind"] == "plate" and role_of(by, image.project_id) == Role.ADMIN:
        image.undone_plates.append(cover["points"])
        image.save(update_fields=["undone_plates"])
    _serve(image, files.blur(image, image.covers))
    projects.audit(image.project, by, "cover_removed", **images.audit_details(image), cover=cover["kind"])


@events.atomic()
def keep(*, image_id: int, by: User, cover_ids: Collection[str]) -> None:
    """Confirm blurs as an admin, after which their authors can't undo them."""
    image = _locked(image_id)
    if confirmed := [cover for cover in unconfirmed(image) if cover["id"] in cover_ids]:
        for cover in confirmed:
            cover["kept"] = True
        image.save(update_fields=["covers"])
        projects.audit(image.project, by, "covers_kept", **images.audit_details(image), count=len(confirmed))
    _flag_for_review(image)


def blur_plates(image: Image, labels: Iterable[Stored], by: User | None = None) -> Image:
    """Blur the labelled lines and keywords that read as mainland plates. Returns the image as it then is."""
    plates = [polygon for label in labels if holds_plate(label["text"]) for polygon in _polygons(label)]
    if not _unblurred(image, plates):
        return image
    with events.atomic():
        image = Image.even_erased.select_for_update(no_key=True).get(pk=image.pk)
        if visibility.is_visible(image) and (missed := _unblurred(image, plates)):
            _add(image, [Cover("plate", polygon) for polygon in missed], by)
    image.refresh_from_db(fields=["withheld_at"])
    return image


def follow_label(image: Image, labels: Sequence[Stored], by: User | None) -> Image:
    """Blur the plates of a label just stored, and flag blurs over its text for an admin.

    The label stands if blurring fails, and an export blurs the plates before it lets them out.
    """
    try:
        image = blur_plates(image, labels, by)
    except (InputError, OSError) as error:
        logger.error("A plate in image %s can't be blurred: %s", image.pk, error)
    if not image.covers_to_review and unconfirmed(image):
        with events.atomic():
            _flag_for_review(Image.even_erased.select_for_update(no_key=True).get(pk=image.pk))
    return image


def unconfirmed(image: Image) -> list[Stored]:
    """Return the blurs that no admin has made or kept."""
    if not (marked := [cover for cover in image.covers if cover["by"] and not cover.get("kept")]):
        return []
    is_admin = Q(is_superuser=True) | Q(memberships__project=image.project_id, memberships__role=Role.ADMIN)
    admins = set(User.objects.filter(is_admin).values_list("username", flat=True))
    return [cover for cover in marked if cover["by"] not in admins]


def covered_lines(name: PurePath | str, lines: Sequence[Stored], covers: Sequence[Stored]) -> list[str]:
    """Return a message for each line or keyword that a blur hides."""
    cause = _("a blur covers it, so it counts as illegible until that is undone")
    return [
        _("%(place)s, line %(number)d: %(cause)s") % {"place": name, "number": at + 1, "cause": cause}
        for at in visible.withheld_positions(lines, covers)
    ]


def update_notice(project: Project) -> None:
    """Withdraw the notice about blurs to review if none is left."""
    if not project.images.filter(covers_to_review=True).exists():
        projects.withdraw_notice(project, TO_REVIEW)


def _locked(image_id: int) -> Image:
    image = Image.even_erased.select_for_update(no_key=True).get(pk=image_id)
    visibility.served_path(image)
    return image


def _add(image: Image, covers: Sequence[Cover], by: User | None) -> None:
    added = [anonymity.cover_record(cover, by) for cover in covers]
    copy = files.blur_further(image, added)
    image.covers += added
    _serve(image, copy)
    visibility.withhold([image.pk])
    events.record(PixelsWithheld(image.project, (image.pk,)))
    projects.audit(image.project, by, "cover_added", **images.audit_details(image), cover=covers[0].kind)


def _serve(image: Image, copy: files.StoredCopy) -> None:
    anonymity.replace_served_copy(image, copy)
    _flag_for_review(image)


def _flag_for_review(image: Image) -> None:
    if (doubted := _may_destroy_work(image)) == image.covers_to_review:
        return
    image.covers_to_review = doubted
    image.save(update_fields=["covers_to_review"])
    if doubted:
        # One that was dismissed comes back.
        projects.withdraw_notice(image.project, TO_REVIEW)
        projects.notify(image.project, TO_REVIEW)
    else:
        update_notice(image.project)


def _may_destroy_work(image: Image) -> bool:
    """Whether its unconfirmed blurs hide much of the photo, or text that no other blur hides."""
    if not (marked := unconfirmed(image)):
        return False
    area = shapely.union_all(to_shapely([cover["points"] for cover in marked])).area
    if area > LARGE_SHARE * image.width * image.height:
        return True
    marked_ids = {cover["id"] for cover in marked}
    others = [cover["points"] for cover in image.covers if cover["id"] not in marked_ids]
    text = _still_readable(_text_in(image), others)
    return len(_still_readable(text, [cover["points"] for cover in image.covers])) < len(text)


def _text_in(image: Image) -> list[Points]:
    """Return the polygons of legible text, other than plates, in the image's labels and pre-fill."""
    annotations = image.annotations.filter(kind__in=dict(DRAWN_KINDS)).values_list("labels", flat=True)
    labels = [label for each in annotations for label in each if not holds_plate(label["text"])]
    if suggestion := labeling.suggestion_for(image):
        labels += [
            one
            for one in suggestion.matches + suggestion.readings
            if not any(map(mentions_number, [one["text"], *one.get("alternatives", ())]))
        ]
    return [polygon for label in labels if not label.get("illegible") for polygon in _polygons(label)]


def _unblurred(image: Image, plates: list[Points]) -> list[Points]:
    return _still_readable(plates, [*(cover["points"] for cover in image.covers), *image.undone_plates])


def _still_readable(lines: list[Points], blurs: Sequence[Points]) -> list[Points]:
    """Return the lines that these blurs leave readable."""
    if not (lines and blurs):
        return lines
    lost = is_made_unreadable(lines, [Cover("face", points) for points in blurs])
    return [line for line, is_lost in zip(lines, lost, strict=True) if not is_lost]


def _polygons(label: Stored) -> list[Points]:
    """Return a line's polygon; or a keyword's confirmed boxes, or else its mask."""
    found = [label["points"]] if "points" in label else label.get("boxes") or [label.get("mask")]
    return [as_points(polygon) for polygon in found if polygon]
