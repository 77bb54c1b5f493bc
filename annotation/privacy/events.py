"""What happens to photos that releases and exports must follow."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PixelsWithheld:
    """Something that could be seen of the project's photos no longer may be."""

    project_id: int


@dataclass(frozen=True, slots=True)
class CopyReplaced:
    """The image is no longer served from the file at this path."""

    image_id: int
    path: str
