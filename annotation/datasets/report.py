"""The report of an import: its counts and its problems."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from django.utils.translation import gettext as _

from annotation.jobs.models import MAX_LISTED
from mlcore.formats.file_labels import LeftOut
from mlcore.formats.label_set import LabelSet

MAX_LEFT_OUT = 50


@dataclass(slots=True)
class ImportReport:
    photos_added: int = 0
    photos_known: int = 0
    photos_restored: int = 0
    """Known photos whose lost files were stored again."""
    photos_to_blur: int = 0
    """Known photos that had been declared anonymous, and that this import doesn't declare so."""
    photos_exported: int = 0
    """New photos that come unchanged from one of our exports, and so are not searched for faces again."""
    full_labels: int = 0
    weak_labels: int = 0
    replaced_labels: int = 0
    """Those of the full and weak labels that are revisions of people's work."""
    unchanged_labels: int = 0
    unfinished_labels: int = 0
    """Photos of which some lines lack a text. Those lines pre-fill a task."""
    suggested_labels: int = 0
    """Photos for which a file has only what a tool's model proposed."""
    tool_crops: int = 0
    """Pictures of single lines that a labelling tool saved, and that are passed over."""
    untouched_frames: int = 0
    difficult_with_text: int = 0
    mended_polygons: int = 0
    turned_polygons: int = 0
    """Polygons that were changed to start at their text's top left."""
    tasks: int = 0
    formats: dict[str, int] = field(default_factory=dict)
    """The number of label files in each format."""
    encodings: dict[str, int] = field(default_factory=dict)
    samples: list[str] = field(default_factory=list)
    left_out: list[dict[str, Any]] = field(default_factory=list)
    """What the files hold that a label has no place for: each with its `kind`, `name` and `count`."""
    new_fields: list[dict[str, Any]] = field(default_factory=list)
    """The fields, or further choices, that the files have and the project lacked."""
    new_signs: bool = False
    """Whether they group lines, which the project did not."""
    fields_created: bool = False
    all_labels_refused: bool = False
    passed_over: list[str] = field(default_factory=list)
    """Files that could hold labels and don't, such as notes or a dictionary."""
    unreadable_label_files: int = 0
    problem_count: int = 0
    problems: list[str] = field(default_factory=list)
    unlabelled_count: int = 0
    unlabelled: list[str] = field(default_factory=list)
    """Photos that the label files don't mention."""

    def problem(self, message: str) -> None:
        self.problem_count += 1
        if len(self.problems) < MAX_LISTED:
            self.problems.append(_storable(message))

    def leave_out(self, counts: Counter[tuple[LeftOut, str]]) -> None:
        known = Counter({(one["kind"], one["name"]): one["count"] for one in self.left_out})
        self.left_out = [
            {"kind": kind, "name": _storable(name), "count": count}
            for (kind, name), count in (known + counts).most_common(MAX_LEFT_OUT)
        ]

    def note_reading(self, labels: LabelSet) -> None:
        """Record how the label files were read, and what of them was not."""
        self.formats, self.encodings = dict(labels.formats), dict(labels.encodings)
        self.samples = list(map(_storable, labels.samples))
        self.leave_out(labels.left_out)
        self.untouched_frames, self.difficult_with_text = labels.untouched, labels.difficult_with_text
        self.unreadable_label_files, self.passed_over = (
            len(labels.unreadable),
            labels.passed_over[:MAX_LISTED],
        )
        for message in labels.unreadable + labels.problems:
            self.problem(message)
        self.problem_count += labels.problem_count - len(labels.problems)
        for place in labels.disputed:
            self.problem(
                f"{place}: " + _("an earlier file has a different label for it, which is used instead")
            )

    def note_outcome(self, labels: LabelSet) -> None:
        """Once all is counted, record whether the files had labels and none of them was taken."""
        offered = labels.unreadable or labels.problem_count or labels.photo_keys()
        taken = (
            self.full_labels,
            self.weak_labels,
            self.unchanged_labels,
            self.unfinished_labels,
            self.suggested_labels,
        )
        self.all_labels_refused = bool(offered) and not any(taken)

    def erased(self, name: PurePath) -> None:
        self.problem(f"{name}: " + _("this photo was erased for good, and is refused"))

    def without_label(self, name: str) -> None:
        self.unlabelled_count += 1
        if self.unlabelled_count <= MAX_LISTED:
            self.unlabelled.append(name)


def _storable(text: str) -> str:
    """Shorten the text, and replace the nulls and lone surrogates that a database would refuse."""
    return text[:500].replace("\0", "?").encode(errors="replace").decode()
