from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("labeling", "0009_fewer_writes_a_task")]

    operations = [
        migrations.RemoveField(model_name="prefillholdout", name="lines"),
        migrations.RemoveField(model_name="prefillholdout", name="suggested"),
        migrations.RemoveField(model_name="prefillholdout", name="kept"),
        migrations.RemoveField(model_name="imageexposure", name="task"),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("first_lines__isnull", False)),
                fields=["project", "latest"],
                name="prefilled",
            ),
        ),
    ]
