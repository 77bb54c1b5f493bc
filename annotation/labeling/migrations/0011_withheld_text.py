from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("labeling", "0010_drop_moved_columns")]

    operations = [
        migrations.AddField(
            model_name="acceptedlabel",
            name="withheld_text",
            field=models.TextField(
                blank=True, help_text="Those of `text` that exports leave out, for privacy."
            ),
        ),
    ]
