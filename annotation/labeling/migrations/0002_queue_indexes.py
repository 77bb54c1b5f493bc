from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("labeling", "0001_initial")]

    operations = [
        migrations.AddIndex(
            "lease",
            models.Index(condition=models.Q(("ending", "skipped")), fields=["user", "task"], name="skipped"),
        ),
        migrations.AddIndex(
            "task",
            models.Index(condition=models.Q(("round__gt", 1)), fields=["state", "image"], name="rework"),
        ),
    ]
