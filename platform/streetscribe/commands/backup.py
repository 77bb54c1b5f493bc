import os
from argparse import Namespace

from django.db import connection

from mlcore.messages import InputError
from streetscribe.commands import site


def run(arguments: Namespace) -> None:
    os.umask(0o077)
    with site.startup_lock():
        # Migrating first would make a backup that the version to go back to can't restore.
        if site.is_outdated() and connection.introspection.table_names():
            raise InputError(
                "An earlier version last ran this site. Back it up with that, or start this one first."
            )
    site.start()
    from annotation.accounts.models import User
    from annotation.projects.models import Project
    from streetscribe.backups import folders

    # A cron job that lacks the site's settings opens a new one, and must not wipe the last backup with it.
    if not (User.objects.exists() or Project.objects.exists()):
        raise InputError("This site is empty. Check STREETSCRIBE_HOME and DATABASE_URL.")
    with site.progress_bar("Copying") as watch:
        made = folders.back_up(arguments.folder, watch)
    print(f"Backed up {made.rows} rows and {made.files} files into {arguments.folder}.")
    if made.lost:
        raise InputError(f"The site has lost {len(made.lost)} of its files, such as {made.lost[0]}.")
