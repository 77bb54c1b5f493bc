from argparse import Namespace

from streetscribe.commands import site


def run(arguments: Namespace) -> None:
    site.start()
    from annotation.datasets import releases
    from annotation.projects.selectors import named

    project = named(arguments.project)
    if arguments.delete:
        releases.delete(project=project, by=None, release_id=releases.named(project, arguments.name).pk)
        print(f'Deleted the release "{arguments.name}".')
        return
    job = releases.start(project=project, by=None, name=arguments.name, here=True)
    print(
        'Made the release "{name}" of {images} images. Checksum: {checksum}'.format(
            **site.run_job(job, "Releasing")
        )
    )
