from argparse import Namespace

from mlcore.messages import InputError
from mlcore.networks import NETWORKS
from streetscribe.commands import site


def run(arguments: Namespace) -> None:
    if arguments.network not in NETWORKS:
        raise InputError(f"--network takes {', '.join(NETWORKS)}.")
    site.start()
    from annotation.learning import services
    from annotation.projects.selectors import named

    if not services.MIN_MINUTES <= arguments.minutes <= services.MAX_MINUTES:
        raise InputError(f"--minutes must be from {services.MIN_MINUTES} to {services.MAX_MINUTES}.")
    job = services.start_training(
        project=named(arguments.project),
        by=None,
        minutes=arguments.minutes,
        network=arguments.network,
        unreviewed=arguments.unreviewed,
        here=True,
    )
    report = site.run_job(job, "Training")
    print(
        "Trained {step} steps on {device}, on {full_images} full and {weak_images} weak images; "
        "keywords were matched {matched} times.\n"
        "End-to-end F on {val_images} val images: {after} for version {version}, "
        "{before} for the active model.".format(**report)
    )
    print(f"Version {report['version']} is now active." if report["activated"] else "The active model stays.")
