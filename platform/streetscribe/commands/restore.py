from argparse import Namespace

from streetscribe.commands import site


def run(arguments: Namespace) -> None:
    with site.startup_lock(), site.progress_bar("Copying") as watch:
        from streetscribe.backups import folders

        made = folders.restore(arguments.folder, watch)
    site.start()
    print(f"Restored {made.rows} rows and {made.files} files. People have to sign in again.")
