from typing import Any

from django.db import migrations
from django.db.models import Q

from annotation.labeling.services.summaries import summary
from mlcore.batching import batches

COUNTED = ("withheld_text", "illegible", "horizontal", "vertical", "curved")


def count_blurred_lines_as_illegible(apps: Any, _editor: Any) -> None:
    labels = apps.get_model("labeling", "AcceptedLabel").objects
    # A keyword that is a plate's number is withheld even without a blur.
    affected = labels.filter(~Q(image__covers=[]) | Q(kind="weak", text__regex="[0-9]"))
    for batch in batches(list(affected.values_list("pk", flat=True))):
        rows = labels.filter(pk__in=batch).values_list(
            "pk", "kind", "annotation__labels", "image__covers", "illegible"
        )
        for pk, kind, stored, covers, illegible in rows:
            found = summary(kind, stored, covers)
            if found["withheld_text"] or found["illegible"] != illegible:
                labels.filter(pk=pk).update(**{name: found[name] for name in COUNTED})


class Migration(migrations.Migration):
    dependencies = [("labeling", "0011_withheld_text")]

    operations = [migrations.RunPython(count_blurred_lines_as_illegible, migrations.RunPython.noop)]
