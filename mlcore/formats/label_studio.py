"""Label Studio's JSON export: tasks whose results are in percent, and share an id within a region."""

import base64
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Any, NotRequired, TypedDict
from urllib.parse import parse_qs, unquote, urlsplit

from mlcore.formats import label_studio_uploads, parsing, text_fields
from mlcore.formats.file_labels import FileLabels, LeftOut, linked_signs
from mlcore.formats.json_stream import LISTS
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.photos import is_photo
from mlcore.regions import Points, Region

_ADDRESS = re.compile(r"https?:|/(.*/)?(data/(upload|local-files)|storage-data/|(tasks|projects)/\d+/)")
_OLD_UPLOAD = re.compile(r".*/data/upload/(\d+/)?([0-9a-f]{32}-)?")
_TAGS = ("labels", "rectanglelabels", "polygonlabels", "choices")
_ANSWERS = (*_TAGS, "number", "rating", "taxonomy", "datetime")
_PLACE = frozenset({"x", "points"})
_SKIPPED = ("was_cancelled", "skipped")
_NOTE = "meta"
"""Where a region's free note is, which some teams use for its text."""


class Shape(TypedDict):
    """One region, from all of its results."""

    outline: dict[str, Any]
    """The region's position in percent, and the photo's size."""
    texts: dict[str, str]
    others: dict[str, Any]
    """Its typed texts, and its other answers, by the name of their control."""
    sign: NotRequired[int | None]


def fits(document: Any) -> bool:
    return any(
        isinstance(task, dict) and isinstance(task.get("data"), dict) for task in tasks_in(document)[:100]
    )


def tasks_in(document: Any) -> Sequence[Any]:
    return document if isinstance(document, LISTS) else [document]


def read(document: Any, labels: FileLabels) -> None:
    fields = text_fields.TextFields()
    for task in tasks_in(document):
        with suppress(*parsing.MALFORMED):
            for texts in _texts(_best_results(task, labels)[1]).values():
                fields.observe(texts)
    if len(fields.names) > 1 and labels.options.text_field != _NOTE:
        fields.names.discard(_NOTE)
    convert = partial(region, labels, fields.choose(labels.options.text_field, fields.names - {_NOTE}))
    for number, task in enumerate(tasks_in(document), start=1):
        with labels.row(number):
            _read_task(task, labels, convert)


def _read_task(task: dict[str, Any], labels: FileLabels, convert: Callable[[Shape], Region]) -> None:
    add, results = _best_results(task, labels)
    if not add:
        labels.untouched += 1
        return
    key, (shapes, of_photo) = photo_key(task["data"], labels), _shapes(results)
    labels.leave_out_fields(
        task["data"], {name for name, value in task["data"].items() if photo_path_in(value)}
    )
    labels.describe_photo(key, of_photo)
    if (others := len(_submitted(task)) - 1) > 0:
        labels.leave_out(LeftOut.FIELD, "annotations", others)
    # A text or a choice for the whole photo doesn't say that it has no lines.
    if results and not shapes:
        raise InputError(_("expected a list of lines"))
    add(key, shapes, convert)
    note_size(key, shapes, labels)


def _submitted(task: dict[str, Any]) -> list[dict[str, Any]]:
    done = task.get("annotations") or task.get("completions") or ()
    return [one for one in done if not any(parsing.parse_flag(one.get(mark) or False) for mark in _SKIPPED)]


def _best_results(task: dict[str, Any], labels: FileLabels) -> tuple[Callable[..., None] | None, list[Any]]:
    """Return how to store a task's best results, and those results.

    Annotations beat drafts, then predictions.
    """
    if done := _submitted(task):
        chosen = max(
            reversed(done), key=lambda one: (bool(one.get("ground_truth")), one.get("created_at") or "")
        )
        return labels.add, chosen["result"]
    for kind, add in (("drafts", labels.add_unfinished), ("predictions", labels.add_suggested)):
        # An export may give only their ids.
        if begun := [one for one in task.get(kind) or () if isinstance(one, dict) and one.get("result")]:
            return add, begun[-1]["result"]
    return None, []


def _control(result: dict[str, Any]) -> str:
    return str(result.get("from_name") or result.get("type"))


def _is_placed(result: dict[str, Any]) -> bool:
    return "original_width" in result or not _PLACE.isdisjoint(result.get("value") or ())


def _texts(results: Sequence[dict[str, Any]]) -> dict[Any, dict[str, str]]:
    """Return the typed texts of each region, by its id and the control's name."""
    found: dict[Any, dict[str, str]] = {}
    for position, result in enumerate(results):
        if (key := result.get("id", position)) not in found and _is_placed(result):
            found[key] = {}
        if key in found:
            if "text" in result["value"]:
                found[key][_control(result)] = join_texts(result["value"]["text"])
            if _NOTE in result and (note := (result[_NOTE] or {}).get("text")):
                found[key][_NOTE] = join_texts(note)
    return found


def _shapes(results: Sequence[dict[str, Any]]) -> tuple[list[Shape], dict[str, Any]]:
    """Return the regions, and the answers about the whole photo. Related and nested regions make a sign."""
    shapes = {key: Shape(outline={}, texts=texts, others={}) for key, texts in _texts(results).items()}
    of_photo = {}
    links = [(one.get("id"), one["parentID"]) for one in results if one.get("parentID")]
    for position, result in enumerate(results):
        if not (shape := shapes.get(result.get("id", position))):
            if result.get("type") == "relation":
                links.append((result.get("from_id"), result.get("to_id")))
            else:
                answers = result.get("value") or {}
                typed = join_texts(answers["text"]) if "text" in answers else None
                of_photo[_control(result)] = typed or answers.get(result.get("type"), answers)
            continue
        outline, value, kind = shape["outline"], result["value"], result.get("type")
        outline |= result
        outline |= value
        if kind in _ANSWERS:
            shape["others"][_control(result)] = value.get(kind)
    for shape, sign in zip(shapes.values(), linked_signs(list(shapes), links), strict=True):
        shape["sign"] = sign
    return list(shapes.values()), of_photo


def join_texts(texts: Any) -> str:
    """Join the entries of a text area into one text."""
    return " ".join(map(parsing.text_of, texts)) if isinstance(texts, list) else parsing.text_of(texts)


def tags_in(value: Mapping[str, Any]) -> list[str]:
    return [str(tag) for field in _TAGS for tag in value.get(field) or ()]


def photo_key(data: Mapping[str, Any], labels: FileLabels) -> str:
    """Return the key of a task's photo. Files to score come without photos, and are matched by plain name."""
    if not (path := next(filter(None, map(photo_path_in, data.values())), None)):
        raise InputError(_("it names no photo"))
    if upload := label_studio_uploads.parse_upload_path(path):
        return upload.name if labels.options.as_is else upload.path
    return _OLD_UPLOAD.sub("", path)


def photo_path_in(value: Any) -> str | None:
    """Return the photo's path from the URL of an upload, a local file or a bucket's object, or else None."""
    if not isinstance(value, str):
        return None
    if _ADDRESS.match(value):
        address = urlsplit(value)
        query = {name: values[0] for name, values in parse_qs(address.query.replace("+", "%2B")).items()}
        value = query.get("d") or query.get("filepath") or query.get("fileuri") or unquote(address.path)
        if "fileuri" in query:
            with suppress(ValueError):
                value = base64.urlsafe_b64decode(value).decode()
    return value if is_photo(PurePath(value)) else None


def note_size(key: str, shapes: list[Shape], labels: FileLabels) -> None:
    if shapes:
        outline = shapes[0]["outline"]
        labels.note_size(key, outline.get("original_width"), outline.get("original_height"))


def is_illegible(shape: Shape) -> bool:
    return any(flag != "difficult" for flag in _flags(shape))


def _flags(shape: Shape) -> set[str]:
    tags = (tag for value in shape["others"].values() if isinstance(value, list) for tag in value)
    return {str(tag).lower() for tag in tags} & parsing.ILLEGIBLE_CLASSES


def _is_plain(tag: object) -> bool:
    return str(tag).lower() in parsing.ILLEGIBLE_CLASSES or bool(parsing.TEXT_CLASS.fullmatch(str(tag)))


def region(labels: FileLabels, chosen: tuple[str, ...], shape: Shape) -> Region:
    """Convert a shape to a region. `chosen` names the controls that hold the text."""
    outline = shape["outline"]
    points, text = _points(outline), text_fields.text_in(shape["texts"], chosen)
    if is_illegible(shape):
        line = parsing.region(points, text, True)
    else:
        line = labels.line(points, text, dict.fromkeys(_flags(shape), True))
    answers = {
        control: [tag for tag in value if not _is_plain(tag)] if isinstance(value, list) else value
        for control, value in shape["others"].items()
    }
    further = shape["texts"] | answers | {"score": outline.get("score")}
    return labels.described(line, further, set(chosen), shape.get("sign"))


def _points(outline: dict[str, Any]) -> Points:
    across, down = float(outline["original_width"]) / 100, float(outline["original_height"]) / 100
    if "points" in outline:
        return parsing.polygon([(float(x) * across, float(y) * down) for x, y in outline["points"]])
    if "height" not in outline or outline.get("type", "").startswith("keypoint"):
        raise parsing.unsupported_shape_error(outline.get("type", "?"))
    x, y, width, height = map(float, (outline["x"], outline["y"], outline["width"], outline["height"]))
    box = parsing.rectangle(x * across, y * down, (x + width) * across, (y + height) * down)
    return parsing.rotated(box, outline.get("rotation"), box[0])
