"""Label Studio's JSON-MIN export: a record for each annotation, with a list of values for each control.

It has no ids of regions, and a text is only a string. So the texts go with the regions by their order, and
only where there are as many of one as of the other.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from mlcore.formats import label_studio, parsing, text_fields
from mlcore.formats.file_labels import FileLabels, LeftOut
from mlcore.formats.label_studio import Shape
from mlcore.messages import InputError
from mlcore.messages import gettext as _

_OWN = frozenset({"id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement"})
_PLACE = ("x", "y", "width", "height", "rotation")
_SAMPLE = 100
_REPEATS = 3
"""A control whose values repeat this often on average is taken for a choice, not for typed text."""


def fits(document: Any) -> bool:
    return any(
        isinstance(record, dict)
        and ("annotator" in record or "annotation_id" in record or any(map(_has_regions, record.values())))
        and any(map(label_studio.photo_path_in, record.values()))
        for record in label_studio.tasks_in(document)[:_SAMPLE]
    )


def read(document: Any, labels: FileLabels) -> None:
    records = label_studio.tasks_in(document)
    newest, chosen = _survey(records, labels)
    for at, record in enumerate(records):
        with labels.row(at + 1):
            key = label_studio.photo_key(record, labels)
            if newest.get(_task_key(record, at), at) == at:
                _read_record(record, key, chosen, labels)
            else:
                labels.leave_out(LeftOut.FIELD, "annotations")


def _task_key(record: dict[str, Any], at: int) -> str:
    return (
        f"{record.get('id', at)} {next(filter(None, map(label_studio.photo_path_in, record.values())), '')}"
    )


def _survey(records: Sequence[Any], labels: FileLabels) -> tuple[dict[str, int], tuple[str, ...]]:
    """Return the position of each task's newest annotation, and the controls that hold the texts."""
    newest: dict[str, tuple[str, int]] = {}
    fields, samples = text_fields.TextFields(), defaultdict[str, list[str]](list)
    for at, record in enumerate(records):
        with suppress(InputError, *parsing.MALFORMED):
            task, made = _task_key(record, at), str(record.get("created_at") or "")
            if task not in newest or made > newest[task][0]:
                newest[task] = made, at
            if any(map(_has_regions, record.values())):
                fields.observe(answers := _answers(record))
                for name, texts in answers.items():
                    samples[name] += texts[: _SAMPLE - len(samples[name])]
    typed = [name for name, texts in samples.items() if len(texts) < _REPEATS * len(set(texts))]
    return {task: at for task, (_made, at) in newest.items()}, fields.choose(labels.options.text_field, typed)


def _entries(value: Any) -> list[Any]:
    """Return a control's values as a list. The export leaves the list out around a single value."""
    return value if isinstance(value, list) else [value]


def _is_placed(entry: Any) -> bool:
    return isinstance(entry, dict) and "original_width" in entry


def _has_regions(value: Any) -> bool:
    return any(map(_is_placed, _entries(value)))


def _answers(record: dict[str, Any]) -> dict[str, list[str]]:
    """Return each control's texts or choices.

    In a record, controls follow the id and the task's data precedes it.
    """
    names = list(record)
    later = names[names.index("id") :] if "id" in record else []
    in_order = names[:1] != ["id"] and not any(_has_regions(record[name]) for name in record.keys() - later)
    answers = {}
    for name in later if in_order else names:
        entries = _entries(record[name])
        is_text = all(isinstance(one, str) or (isinstance(one, dict) and "text" in one) for one in entries)
        if name not in _OWN and entries and is_text and not label_studio.photo_path_in(record[name]):
            answers[name] = [
                one if isinstance(one, str) else label_studio.join_texts(one["text"]) for one in entries
            ]
    return answers


def _read_record(record: dict[str, Any], key: str, chosen: tuple[str, ...], labels: FileLabels) -> None:
    shapes, is_ordered = _shapes(record)
    answers = _answers(record)
    read = {
        name for name, value in record.items() if _has_regions(value) or label_studio.photo_path_in(value)
    }
    labels.leave_out_fields(record, _OWN.union(chosen, read - answers.keys()))
    convert = partial(label_studio.region, labels, chosen)
    if not shapes:
        # A text or a choice for the whole photo doesn't say that it has no lines.
        if answers:
            raise InputError(_("expected a list of lines"))
        if record.get("annotation_id") or record.get("annotator"):
            labels.put(key, [])
        else:
            labels.untouched += 1
        return
    for name, texts in answers.items():
        if name not in chosen and is_ordered and len(texts) == len(shapes):
            for shape, choice in zip(shapes, texts, strict=True):
                if choice.lower() in parsing.FLAG_FIELDS:
                    shape["others"][name] = [choice]
    for name in answers.keys() & chosen:
        if not (is_ordered and _assign_texts(shapes, name, answers[name])):
            message = _(
                "its texts (%(texts)d) can't be matched with its regions (%(regions)d), and are left out. "
                "Export the project as JSON, not JSON-MIN."
            )
            counts = {"texts": len(answers[name]), "regions": len(shapes)}
            labels.problem(f"{labels.name}: {key}: " + message % counts)
    labels.add(key, shapes, convert)
    label_studio.note_size(key, shapes, labels)


def _shapes(record: dict[str, Any]) -> tuple[list[Shape], bool]:
    """Return the regions, and whether their order is known. It is if one control lists them all."""
    placed = {name: list(filter(_is_placed, _entries(value))) for name, value in record.items()}
    shapes: dict[tuple[Any, ...], Shape] = {}
    for name in sorted(placed, key=lambda name: -len(placed[name])):
        for entry in placed[name]:
            place = (*map(entry.get, _PLACE), str(entry.get("points")))
            shape = shapes.setdefault(place, {"outline": entry, "texts": {}, "others": {}})
            if tags := label_studio.tags_in(entry):
                shape["others"][name] = tags
    return list(shapes.values()), len(shapes) == max(map(len, placed.values()))


def _assign_texts(shapes: list[Shape], control: str, texts: list[str]) -> bool:
    """Give each region its text, if there is one for each, or for each that isn't marked illegible."""
    lines = (
        shapes if len(texts) == len(shapes) else [one for one in shapes if not label_studio.is_illegible(one)]
    )
    if len(lines) != len(texts):
        return False
    for shape, text in zip(lines, texts, strict=True):
        shape["texts"][control] = text
    return True
