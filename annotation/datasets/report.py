"""What an import did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from django.utils.translation import gettext as _

from annotation.labeling import visible

MAX_LISTED = 1000


@dataclass(slots=True)
class ImportReport:
    photos_added: int = 0
    photos_known: int = 0
    photos_restored: int = 0
    """Known ones whose stored files were lost."""
    photos_to_blur: int = 0
    """Known ones that were declared anonymous, and that this import doesn't declare so."""
    full_labels: int = 0
    weak_labels: int = 0
    unchanged_labels: int = 0
    mended_polygons: int = 0
    tasks: int = 0
    formats: dict[str, int] = field(default_factory=dict)
    """How many label files there were of each."""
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
        if self.problem_count <= MAX_LISTED:
            # It may quote a file, whose nulls and half characters a database would refuse.
            self.problems.append(message[:500].replace("\0", "?").encode(errors="replace").decode())

    def erased(self, name: PurePath) -> None:
        self.problem(f"{name}: " + _("this photo was erased for good, and is refused"))

    def without_label(self, name: str) -> None:
        self.unlabelled_count += 1
        if self.unlabelled_count <= MAX_LISTED:
            self.unlabelled.append(name)


def covered_lines(
    name: PurePath | str, lines: Sequence[visible.Stored], covers: Sequence[visible.Stored]
) -> list[str]:
    """Lines or keywords."""
    cause = _("a blur covers it, so it counts as illegible until that is undone")
    return [
        _("%(place)s, line %(number)d: %(cause)s") % {"place": name, "number": at + 1, "cause": cause}
        for at in visible.withheld(lines, covers)
    ]
