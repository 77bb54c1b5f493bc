"""New names for models. The tables and columns keep theirs, so the database is not touched."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_stored_answers")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Try", "RateLimitHit"),
                migrations.AlterModelTable("RateLimitHit", "accounts_try"),
            ]
        )
    ]
