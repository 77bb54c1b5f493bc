import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("labeling", "0001_initial"),
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Conduct",
            fields=[
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="conduct",
                        serialize=False,
                        to="projects.member",
                    ),
                ),
                (
                    "qualified",
                    models.JSONField(default=list, help_text="The kinds of task that need no more test."),
                ),
                (
                    "forgiven",
                    models.PositiveBigIntegerField(
                        default=0, help_text="Comparisons up to this id no longer count."
                    ),
                ),
                ("haste", models.FloatField(default=0)),
                ("skips", models.PositiveIntegerField(default=0)),
                ("submitted_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Check",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("sample_percent", models.PositiveIntegerField()),
                ("pass_percent", models.DecimalField(decimal_places=2, max_digits=5)),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("passed", "Passed"), ("failed", "Failed")],
                        db_index=True,
                        default="open",
                        max_length=10,
                    ),
                ),
                ("units", models.PositiveIntegerField(default=0, help_text="Checked so far.")),
                ("wrong", models.PositiveIntegerField(default=0)),
                ("scatter", models.FloatField(default=0)),
                ("unit_squares", models.PositiveBigIntegerField(default=0)),
                ("chunk_units", models.PositiveIntegerField(help_text="In all the chunk's labels.")),
                (
                    "accepted_units",
                    models.PositiveIntegerField(default=0, help_text="Also in chunks that waited for it."),
                ),
                (
                    "unseen_units",
                    models.PositiveIntegerField(
                        default=0, help_text="Of those, the ones outside the sample."
                    ),
                ),
                (
                    "void",
                    models.BooleanField(
                        default=False, help_text="An import broke up the chunk before any verdict."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("decided_at", models.DateTimeField(null=True)),
                (
                    "chunk",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checks",
                        to="labeling.chunk",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CheckItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "queue",
                    models.CharField(
                        choices=[
                            ("sample", "Sample"),
                            ("conflict", "Conflict"),
                            ("suspicious", "Suspicious"),
                        ],
                        default="sample",
                        max_length=10,
                    ),
                ),
                (
                    "sampled",
                    models.BooleanField(
                        default=False, help_text="Whether it counts: a second look does not."
                    ),
                ),
                ("line", models.PositiveIntegerField(help_text="The one that is suspicious.", null=True)),
                ("score", models.FloatField(default=0, help_text="Higher goes first.")),
                (
                    "proposals",
                    models.JSONField(
                        default=list, help_text="The faults that the model or a second person sees."
                    ),
                ),
                (
                    "due",
                    models.BooleanField(
                        default=True, help_text="False after its verdict, or the end of its check."
                    ),
                ),
                ("expires_at", models.DateTimeField(null=True)),
                ("units", models.PositiveIntegerField(default=0)),
                ("wrong", models.PositiveIntegerField(default=0)),
                ("decided_at", models.DateTimeField(null=True)),
                (
                    "annotation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="check_items",
                        to="labeling.annotation",
                    ),
                ),
                (
                    "closed_to",
                    models.ForeignKey(
                        db_index=False,
                        help_text="Gave the second opinion.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="check_items",
                        to="projects.project",
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "spot_check",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="review.check",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Comparison",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("regular", "Regular"),
                            ("gold", "Gold"),
                            ("second_opinion", "Second Opinion"),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("full", "Full"), ("weak", "Weak"), ("confirm", "Confirm")], max_length=10
                    ),
                ),
                ("units", models.PositiveIntegerField()),
                ("wrong", models.PositiveIntegerField()),
                (
                    "answer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="labeling.annotation",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comparisons",
                        to="projects.project",
                    ),
                ),
                (
                    "reference",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="labeling.annotation",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Fault",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("text", "Text"),
                            ("box", "Box"),
                            ("missed", "Missed"),
                            ("extra", "Extra"),
                            ("illegible", "Illegible"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "line",
                    models.PositiveIntegerField(
                        help_text="Index in the label; null for a missed line.", null=True
                    ),
                ),
                ("points", models.JSONField(help_text="Where a missed line is.", null=True)),
                ("remark", models.CharField(blank=True, max_length=500)),
                (
                    "correction",
                    models.JSONField(help_text="The line's new fields; null leaves it to rework.", null=True),
                ),
                ("overturned", models.BooleanField(default=False)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="faults",
                        to="review.checkitem",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Dispute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.CharField(max_length=500)),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("upheld", "Upheld"), ("overturned", "Overturned")],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("answer", models.CharField(blank=True, max_length=500)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="disputes",
                        to="projects.project",
                    ),
                ),
                (
                    "fault",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="dispute", to="review.fault"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holds",
                        to="review.checkitem",
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="check",
            constraint=models.UniqueConstraint(fields=("chunk", "round"), name="one_check_a_round"),
        ),
        migrations.AddIndex(
            model_name="checkitem",
            index=models.Index(
                condition=models.Q(("due", True)),
                fields=["project", "queue", "-score", "id"],
                name="due_items",
            ),
        ),
        migrations.AddIndex(
            model_name="checkitem",
            index=models.Index(condition=models.Q(("due", True)), fields=["reviewer"], name="held_items"),
        ),
        migrations.AddIndex(
            model_name="comparison",
            index=models.Index(fields=["project", "purpose", "user"], name="comparisons"),
        ),
        migrations.AddConstraint(
            model_name="hold",
            constraint=models.UniqueConstraint(fields=("item", "reviewer"), name="one_hold_each"),
        ),
    ]
