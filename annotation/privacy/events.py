"""Privacy events that affect releases, exports and suggestions."""

from dataclasses import dataclass

from annotation.projects.models import Project


@dataclass(frozen=True, slots=True)
class PixelsWithheld:
    """These photos were blurred further, erased or sent back to be blurred."""

    project: Project
    image_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class CopyReplaced:
    """The image is no longer served from the file at this path."""

    image_id: int
    path: str
