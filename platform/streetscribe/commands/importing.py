import sys
import time
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from mlcore.formats.text_file import codec_named
from mlcore.io.buckets import SCHEME
from mlcore.messages import InputError
from streetscribe.commands import importing_names, site

if TYPE_CHECKING:
    from annotation.datasets.report import ImportReport
    from annotation.projects.models import Project

NAMES_SHOWN = 10
READ_OPTIONS = ("encoding", "rows", "text_field", "empty_is_no_text", "difficult_is_legible")
NOTES = {
    "photos_restored": "Photos whose lost files are restored: {}.",
    "photos_to_blur": "Photos that were declared anonymous, and are now blurred after all: {}.",
    "photos_exported": "Photos of a Streetscribe export, which are not searched for faces again: {}.",
    "replaced_labels": "Labels that replace people's work, as revisions: {}.",
    "unfinished_labels": "Photos with a line that has no text: {}. "
    "They get no label; their boxes pre-fill a task.",
    "suggested_labels": "Photos that have only a tool's suggestions, which pre-fill their tasks: {}.",
    "tool_crops": "Crops of lines that a labelling tool saved, and that are passed over: {}.",
    "untouched_frames": "Empty frames, which get no label: {}. If they have no text, use --empty-is-no-text.",
    "difficult_with_text": "Lines that are marked difficult and have a text: {}. "
    "They count as illegible, unless you use --difficult-is-legible.",
    "turned_polygons": "Polygons that now start at their text's top left: {}.",
}
LEFT_OUT = {
    "field": 'the field "{}"',
    "value": 'values of "{}"',
    "class": 'the class "{}"',
    "group": "groups",
    "score": "scores",
}


def run(arguments: Namespace) -> None:
    site.start()
    from annotation.datasets.inputs import check_paths
    from annotation.datasets.report import ImportReport
    from annotation.jobs import services as jobs
    from annotation.jobs.kinds import JobKind
    from annotation.projects.selectors import find, named, refuse_archived
    from annotation.workflows.label_import import ImportOptions

    options = ImportOptions(
        arguments.standing,
        arguments.tasks,
        arguments.split,
        arguments.frame,
        arguments.no_blur,
        arguments.replace_labels,
        arguments.create_fields,
    )
    if (project := find(arguments.project)) and not arguments.preview:
        refuse_archived(project)
    options.check(project)
    if arguments.images is not None:
        check_paths(arguments.images, arguments.labels)
    if arguments.encoding:
        codec_named(arguments.encoding)
    if names := importing_names.read(arguments):
        if arguments.preview:
            importing_names.preview(names)
        else:
            project = project or _create(arguments.project)
            importing_names.store(project, names, replace=arguments.replace_names)
    if arguments.columns:
        arguments.columns.open("rb").close()
    if arguments.images is None:
        if arguments.columns and not arguments.preview:
            _add_columns(project or named(arguments.project), arguments)
        return
    given = {name: getattr(arguments, name) for name in READ_OPTIONS} | asdict(options)
    given |= {
        "images": _absolute(arguments.images),
        "labels": list(map(_absolute, arguments.labels)),
    }
    if arguments.preview:
        _preview(project, given, arguments.preview)
        return
    project = project or _create(arguments.project)
    job = jobs.create(project=project, kind=JobKind.IMPORT, by=None, here=True, **given)
    _print_report(report := ImportReport(**site.run_job(job, "Importing")))
    print(
        f"Photos: {report.photos_added} added, {report.photos_known} already there. "
        f"Labels: {report.full_labels} full and {report.weak_labels} weak stored, "
        f"{report.unchanged_labels} unchanged, {report.mended_polygons} polygons mended. "
        f"Tasks: {report.tasks}. Problems: {report.problem_count}."
    )
    if not (report.photos_added + report.photos_known or report.formats):
        raise InputError("No photo could be read.")
    if not options.no_blur:
        _blur(project)
    if arguments.columns:
        _add_columns(project, arguments)
    if report.unreadable_label_files:
        raise InputError(
            "A label file could not be read. The rest is imported; mend the file and import again."
        )
    if report.all_labels_refused:
        raise InputError("None of the labels was taken. The problems above say why.")


def _add_columns(project: "Project", arguments: Namespace) -> None:
    from annotation.datasets import columns

    with arguments.columns.open("rb") as file:
        name = arguments.columns.name
        report = columns.add(project=project, by=None, file=file, name=name, encoding=arguments.encoding)
    for problem in report.problems:
        print(problem, file=sys.stderr)
    print(
        f"Columns: {', '.join(report.columns)}, for {report.photos} photos. Problems: {report.problem_count}."
    )
    if not report.photos:
        raise InputError(f"No row of {name} names a photo of the project.")


def _create(name: str) -> "Project":
    from annotation.projects.services import create_project

    project = create_project(by=None, name=name)
    print(f'Created the project "{project.name}".')
    return project


def _absolute(place: str) -> str:
    return place if place.startswith(SCHEME) else str(Path(place).resolve())


def _print_report(report: "ImportReport") -> None:
    for problem in report.problems:
        print(problem, file=sys.stderr)
    if unlisted := report.problem_count - len(report.problems):
        print(f"... and {unlisted} more problems.", file=sys.stderr)
    if report.formats:
        print("Label files: " + ", ".join(f"{name} ({count})" for name, count in report.formats.items()))
    if report.encodings:
        print("Encodings: " + ", ".join(f"{name} ({count})" for name, count in report.encodings.items()))
    if report.samples:
        print("Some of their texts: " + ", ".join(map(repr, report.samples)))
    if left_out := [
        f"{LEFT_OUT[one['kind']].format(one['name'])} ({one['count']})" for one in report.left_out
    ]:
        print("Left out, as a label has no place for them: " + ", ".join(left_out))
    if new := [one["name"] for one in report.new_fields] + ["signs"] * report.new_signs:
        lead = "Added to the project" if report.fields_created else "With --create-fields, the project gets"
        print(f"{lead}: {', '.join(new)}")
    for name, note in NOTES.items():
        if count := getattr(report, name):
            print(note.format(count))
    if report.passed_over:
        print(f"Passed over, as they hold no labels: {', '.join(report.passed_over[:NAMES_SHOWN])}")
    if report.unlabelled:
        names = ", ".join(report.unlabelled[:NAMES_SHOWN])
        more = ", ..." if report.unlabelled_count > NAMES_SHOWN else ""
        print(f"Photos with no label ({report.unlabelled_count}): {names}{more}")


def _preview(project: "Project | None", given: dict[str, Any], out: Path) -> None:
    from annotation.datasets.preview import preview_of

    found = preview_of(project, given)
    _print_report(found.report)
    out.mkdir(parents=True, exist_ok=True)
    for number, (name, jpeg) in enumerate(found.pictures, start=1):
        (out / f"preview-{number}-{PurePath(name).stem[:60]}.jpg").write_bytes(jpeg)
    print(
        f"Photos: {found.photos}. Labels that fit one: {found.report.full_labels} full and "
        f"{found.report.weak_labels} weak. Drew {len(found.pictures)} into {out}, and stored nothing."
    )


def _blur(project: "Project") -> None:
    """Blur every waiting photo in this process. Running workers take a share of them."""
    from annotation.jobs import services as jobs
    from annotation.jobs.kinds import JobKind
    from annotation.privacy import anonymity

    if not anonymity.waiting(project).exists():
        return
    report = site.run_job(
        jobs.create(project=project, kind=JobKind.BLUR, by=None, here=True, all=True), "Blurring"
    )
    if cause := report.get("no_model"):
        raise InputError(
            f"The photos wait to be blurred. {cause} If they are anonymous, import them with --no-blur."
        )
    for problem in report["problems"]:
        print(problem, file=sys.stderr)
    print("Searched {photos} photos, and blurred {faces} faces and {plates} plates.".format(**report))
    while anonymity.waiting(project).filter(blur_job__in=jobs.running_with_heartbeat(project)).exists():
        time.sleep(0.5)
    if lost := anonymity.waiting(project).exclude(blur_error="").values_list("name", flat=True)[:NAMES_SHOWN]:
        raise InputError(
            f"Some photos' stored files are lost or damaged. Import them again: {', '.join(lost)}"
        )
    if left := anonymity.waiting(project).count():
        raise InputError(f"{left} photos still wait to be blurred. Run the command again.")
