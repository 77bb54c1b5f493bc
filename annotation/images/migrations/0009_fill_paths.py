from typing import Any

from django.db import migrations
from django.db.models import F, Value
from django.db.models.functions import Concat


def fill_paths(apps: Any, _editor: Any) -> None:
    images = apps.get_model("images", "Image")._base_manager
    images.filter(folder="").update(path=F("name"))
    images.exclude(folder="").update(path=Concat("folder", Value("/"), "name"))


class Migration(migrations.Migration):
    dependencies = [("images", "0008_paths_and_columns")]

    operations = [migrations.RunPython(fill_paths, migrations.RunPython.noop)]
