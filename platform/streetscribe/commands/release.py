from argparse import Namespace

from streetscribe.commands import site


def run(arguments: Namespace) -> None:
    site.start()
    from annotation.datasets import releases
    from annotation.projects.selectors import named

    job = releases.start(project=named(arguments.project), by=None, name=arguments.name, here=True)
    print(
        'Made the release "{name}" of {images} images. Checksum: {checksum}'.format(
            **site.run_job(job, "Releasing")
        )
    )
