"""Privacy events that affect releases and exports."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PixelsWithheld:
    """Some photo of the project was blurred further, erased or sent back to be blurred."""

    project_id: int


@dataclass(frozen=True, slots=True)
class CopyReplaced:
    """The image is no longer served from the file at this path."""

    image_id: int
    path: str
