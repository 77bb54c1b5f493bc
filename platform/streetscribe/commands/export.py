from argparse import Namespace

from streetscribe.commands import site


def run(arguments: Namespace) -> None:
    site.start()
    from annotation.jobs import services as jobs
    from annotation.projects.selectors import named

    job = jobs.create(
        project=named(arguments.project),
        kind="export",
        by=None,
        here=True,
        format=arguments.format,
        out=str(arguments.out.resolve()),
        unreviewed=arguments.unreviewed,
    )
    print(
        "Exported {images} images with {full_labels} full and {weak_labels} weak labels to {out}. "
        "Not spot-checked here: {unchecked}. Renamed: {renamed}.\n"
        "Left out: {left_out_images} images with no accepted label, "
        "{left_out_awaiting_review} labels that await review, and {left_out_in_rework} in rework.".format(
            out=arguments.out, **site.run_job(job, "Exporting")
        )
    )
