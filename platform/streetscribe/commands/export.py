import sys
from argparse import Namespace

from mlcore.messages import InputError
from streetscribe.commands import site

EXPORTED = (
    "Exported {images} images with {full_labels} full and {weak_labels} weak labels to {out}. "
    "Not spot-checked here: {unchecked}. Renamed: {renamed}."
)
LEFT_OUT = (
    "Left out: {left_out_images} images, of which {left_out_blurring} wait to be blurred; "
    "{left_out_awaiting_review} labels await review, and {left_out_in_rework} rework."
)
LOST = "The stored files of {left_out_lost} photos are lost, so they are left out. Import them again: {names}"
CHANGED = "Photos blurred further or erased since the release, as its README.md lists: {changed_since}."


def run(arguments: Namespace) -> None:
    site.start()
    from annotation.datasets import releases
    from annotation.projects.selectors import named

    options = {
        name: getattr(arguments, name)
        for name in ("format", "release", "unreviewed", "matches", "labels_only", "columns")
    }
    job = releases.start_export(
        project=named(arguments.project), by=None, here=True, out=str(arguments.out.resolve()), **options
    )
    report = site.run_job(job, "Exporting")
    for loss in report["losses"]:
        print(f"{loss['message']} ({loss['count']}): {', '.join(loss['examples'])}", file=sys.stderr)
    print(EXPORTED.format(out=arguments.out, **report))
    print((CHANGED if arguments.release else LEFT_OUT).format(**report))
    if report["lost"]:
        raise InputError(LOST.format(names=", ".join(report["lost"]), **report))
