"""The part of `import` that takes lists of known names."""

import io
import sys
from argparse import Namespace
from heapq import nsmallest
from typing import TYPE_CHECKING

from mlcore.formats import name_lists
from mlcore.formats.name_lists import NameFile
from mlcore.messages import InputError
from mlcore.names.index import MAX_NAMES

if TYPE_CHECKING:
    from annotation.projects.models import Project

SAMPLES = 5


def read(arguments: Namespace) -> NameFile | None:
    """Read all the files of `--names` as one, and report what they leave out."""
    if not arguments.names:
        if arguments.replace_names:
            raise InputError("--replace-names needs --names.")
        return None
    together = NameFile()
    for path in arguments.names:
        with path.open("rb") as file:
            seekable = file if file.seekable() else io.BytesIO(file.read(name_lists.MAX_MB * 2**20 + 1))
            found = name_lists.read(seekable, path.name, arguments.encoding)
        for note in found.notes:
            print(f"{path.name}: {note}")
        for problem in found.problems:
            print(f"{path.name}: {problem}", file=sys.stderr)
        if unlisted := found.problem_count - len(found.problems):
            print(f"... and {unlisted} more problems.", file=sys.stderr)
        together.duplicates += found.duplicates + len(together.names & found.names)
        together.problem_count += found.problem_count
        together.names |= found.names
        if len(together.names) > MAX_NAMES:
            raise name_lists.too_many()
    return together


def preview(names: NameFile) -> None:
    samples = ", ".join(map(repr, nsmallest(SAMPLES, names.names)))
    print(f"Names: {len(names.names)}, such as {samples}. Stored none.")


def store(project: "Project", names: NameFile, *, replace: bool) -> None:
    from annotation.names import services

    report = services.add(project=project, by=None, given=names, replace=replace)
    print(
        f"Names: {report.added} added, {report.known} already there, {report.duplicates} duplicates. "
        f"The list holds {report.listed}. Problems: {report.problem_count}."
    )
