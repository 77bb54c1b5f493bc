"""What an annotator is offered for a character that they have boxed or sketched."""

from contextlib import suppress
from typing import Any

from annotation.errors import Conflict
from annotation.glyphs import indexes
from annotation.images import visibility
from annotation.images.models import Image
from annotation.learning import live_reader
from annotation.projects.models import Project
from mlcore.geometry import repair_polygon
from mlcore.glyphs import cells, ink, lookup, model_candidates
from mlcore.photos import Pixels

COUNT = 16


def crop_of(asked: dict[str, Any], image: Image | None) -> Pixels:
    """Return the pixels to look up: the sketched `strokes`, or else the `box` of the served photo."""
    if "strokes" in asked or image is None:
        return ink.render_strokes(asked["strokes"])
    return cells.crop_cell(
        live_reader.pixels(visibility.served_path(image)),
        repair_polygon(asked["box"], image.width, image.height),
    )


def candidates(project: Project, crop: Pixels, *, any_rotation: bool = False) -> list[dict[str, Any]]:
    """Return the likeliest characters, by shape and by the model.

    A crop without a shape gets none, though a recogniser would still read something in it.
    """
    found = lookup.look_up(indexes.for_lookup(project), crop, COUNT, any_rotation=any_rotation)
    by_shape, by_model = [one.text for one in found], []
    if by_shape and not any_rotation:
        with suppress(Conflict):
            by_model = model_candidates.recognise_character(live_reader.active_reader(project), crop)
    return [
        {"text": text, "by_shape": text in by_shape, "by_model": text in by_model}
        for text in model_candidates.interleave(by_model, by_shape)[:COUNT]
    ]
