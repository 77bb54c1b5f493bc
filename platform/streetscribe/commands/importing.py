import sys
from argparse import Namespace
from dataclasses import asdict

from mlcore.messages import InputError
from streetscribe.commands import site

NAMES_SHOWN = 10


def run(arguments: Namespace) -> None:
    site.start()
    from annotation.datasets.importing import check_paths
    from annotation.datasets.intake import Options
    from annotation.datasets.report import ImportReport
    from annotation.jobs import services as jobs
    from annotation.projects.selectors import find
    from annotation.projects.services import create_project

    options = Options(
        arguments.standing, arguments.tasks, arguments.split, arguments.frame, arguments.no_blur
    )
    project = find(arguments.project)
    options.check(project)
    check_paths(arguments.images, arguments.labels)
    if project is None:
        project = create_project(by=None, name=arguments.project)
        print(f'Created the project "{project.name}".')
    job = jobs.create(
        project=project,
        kind="import",
        by=None,
        here=True,
        images=str(arguments.images.resolve()),
        labels=[str(path.resolve()) for path in arguments.labels],
        **asdict(options),
    )
    report = ImportReport(**site.run_job(job, "Importing"))

    for problem in report.problems:
        print(problem, file=sys.stderr)
    if unlisted := report.problem_count - len(report.problems):
        print(f"... and {unlisted} more problems.", file=sys.stderr)
    if report.unlabelled:
        names = ", ".join(report.unlabelled[:NAMES_SHOWN])
        more = ", ..." if report.unlabelled_count > NAMES_SHOWN else ""
        print(f"Photos with no label ({report.unlabelled_count}): {names}{more}")
    print(
        f"Photos: {report.photos_added} added, {report.photos_known} already there. "
        f"Labels: {report.full_labels} full and {report.weak_labels} weak stored, "
        f"{report.unchanged_labels} unchanged, {report.mended_polygons} polygons mended. "
        f"Tasks: {report.tasks}. Problems: {report.problem_count}."
    )
    if not report.photos_added + report.photos_known:
        raise InputError("No photo could be read.")
    if report.unreadable_label_files:
        raise InputError(
            "A label file could not be read. The rest is imported; mend the file and import again."
        )
