"""The one rule for whether a photo may be shown or exported, and which copy of it.

A photo is visible unless it is erased or waits to be blurred, and only its served copy is given out. Tasks,
checks, files, models, releases and exports all ask here, with a row that they have just read.
"""

from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.errors import Conflict
from annotation.images.models import Image, Privacy
from mlcore.batching import batches

VISIBLE_SQL = "NOT images_image.erased AND images_image.privacy <> 'waiting'"
"""As `visible`, for a plain statement."""


def visible(through: str = "") -> Q:
    """A filter for visible photos, or for the rows that lead to one `through` a relation such as "image"."""
    return _filter_through(through, erased=False) & ~_filter_through(through, privacy=Privacy.WAITING)


def waiting(through: str = "") -> Q:
    """As `visible`, for the photos that wait to be blurred."""
    return _filter_through(through, erased=False, privacy=Privacy.WAITING)


def _filter_through(through: str, **fields: object) -> Q:
    return Q(**{f"{through}__{name}".lstrip("_"): value for name, value in fields.items()})


def is_visible(image: Image) -> bool:
    return not image.erased and image.privacy != Privacy.WAITING


def refuse_erased(image: Image) -> None:
    if image.erased:
        raise Conflict("erased", _("An admin has erased this photo for good, so nothing more of it is kept."))


def served_path(image: Image) -> str:
    """Return the stored path of the photo's served copy. Raises a Conflict unless it is visible."""
    refuse_erased(image)
    if not is_visible(image):
        raise Conflict("blurring", _("The photo waits to be blurred."))
    return str(image.served)


def path_for_admin(image: Image) -> str:
    """As `served_path`, but a photo that waits to be blurred gives its unblurred copy."""
    refuse_erased(image)
    return str(image.served or image.unblurred)


def withhold(image_ids: list[int]) -> None:
    """Record that the photos were erased, hidden or blurred further, which outdates copies of them.

    The time is recorded again after the commit, since until then others still read the old rows.
    """
    _set_withheld_at(image_ids)
    transaction.on_commit(partial(_set_withheld_at, image_ids), robust=True)


def _set_withheld_at(image_ids: list[int]) -> None:
    for batch in batches(image_ids):
        Image.even_erased.filter(pk__in=batch).update(withheld_at=timezone.now())


def withheld_since(project_id: int, moment: datetime) -> QuerySet[Image]:
    """The photos that were erased, blurred further or sent back to wait after that moment."""
    return Image.even_erased.filter(project=project_id, withheld_at__gt=moment)
