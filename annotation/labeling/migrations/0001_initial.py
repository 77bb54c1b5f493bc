import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import annotation.images.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("images", "0001_initial"),
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Chunk",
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
                        choices=[("full", "Full"), ("weak", "Weak"), ("confirm", "Confirm")], max_length=10
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("filling", "Filling"),
                            ("waiting", "Waiting"),
                            ("in_review", "In Review"),
                            ("rework", "Rework"),
                            ("accepted", "Accepted"),
                            ("dissolved", "Dissolved"),
                        ],
                        default="filling",
                        max_length=10,
                    ),
                ),
                (
                    "round",
                    models.PositiveIntegerField(
                        default=1, help_text="One more than the checks its work has failed."
                    ),
                ),
                ("size", models.PositiveIntegerField(default=0)),
                ("last_work_at", models.DateTimeField(auto_now_add=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "annotator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chunks",
                        to="projects.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Annotation",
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
                        choices=[("full", "Full"), ("weak", "Weak"), ("confirm", "Confirm")], max_length=10
                    ),
                ),
                (
                    "labels",
                    models.JSONField(help_text="Regions if full, keywords if weak, answers if confirm."),
                ),
                ("round", models.PositiveIntegerField(default=1)),
                (
                    "chunk_round",
                    models.PositiveIntegerField(
                        help_text="The chunk's round when this went into it.", null=True
                    ),
                ),
                (
                    "correction",
                    models.BooleanField(
                        default=False, help_text="Reviewers made it, and not a confirm task."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "image",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="annotations",
                        to="images.image",
                    ),
                ),
                (
                    "revises",
                    models.ForeignKey(
                        help_text="Always an original.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="revisions",
                        to="labeling.annotation",
                    ),
                ),
                (
                    "chunk",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="annotations",
                        to="labeling.chunk",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=annotation.images.models.new_key,
                        help_text="Its public name, as an image has one.",
                        max_length=24,
                    ),
                ),
                (
                    "model_version",
                    models.PositiveIntegerField(help_text="0 is pretrained; null is imported.", null=True),
                ),
                (
                    "matches",
                    models.JSONField(default=list, help_text="Regions found for the weak label's keywords."),
                ),
                (
                    "unconfirmed",
                    models.PositiveIntegerField(
                        default=0, help_text="How many of those are the model's own."
                    ),
                ),
                (
                    "unmatched",
                    models.PositiveIntegerField(default=0, help_text="How many of the keywords got no box."),
                ),
                ("readings", models.JSONField(default=list, help_text="The other regions.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "image",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="images.image",
                    ),
                ),
                (
                    "weak_label",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="labeling.annotation",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="annotation",
            name="suggestion",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="labeling.suggestion",
            ),
        ),
        migrations.CreateModel(
            name="Task",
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
                        choices=[("full", "Full"), ("weak", "Weak"), ("confirm", "Confirm")], max_length=10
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
                        default="regular",
                        max_length=15,
                    ),
                ),
                ("round", models.PositiveIntegerField(default=1)),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, help_text="Of its chunks, since one last passed."),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("blurring", "Blurring"),
                            ("open", "Open"),
                            ("leased", "Leased"),
                            ("submitted", "Submitted"),
                            ("accepted", "Accepted"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "priority",
                    models.FloatField(
                        default=0, help_text="Higher goes first; ties go in order of creation."
                    ),
                ),
                ("reserved_at", models.DateTimeField(null=True)),
                (
                    "chunk",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tasks",
                        to="labeling.chunk",
                    ),
                ),
                (
                    "image",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tasks", to="images.image"
                    ),
                ),
                (
                    "latest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="labeling.annotation",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="projects.project",
                    ),
                ),
                (
                    "reserved_for",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        db_index=False,
                        help_text="Whose work a gold task or a second opinion tests.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "suggestion",
                    models.ForeignKey(
                        help_text="The matches of a confirm task.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="labeling.suggestion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "image",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sightings",
                        to="images.image",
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
                (
                    "task",
                    models.ForeignKey(
                        db_index=False,
                        help_text="The first.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="labeling.task",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Lease",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("slot", models.PositiveSmallIntegerField()),
                ("started_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("submitted", "Submitted"),
                            ("skipped", "Skipped"),
                            ("released", "Released"),
                            ("expired", "Expired"),
                        ],
                        max_length=10,
                    ),
                ),
                ("skip_reason", models.CharField(blank=True, max_length=200)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="leases",
                        to="projects.project",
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
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="leases", to="labeling.task"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("content", models.JSONField()),
                (
                    "late",
                    models.BooleanField(default=False, help_text="Submitted after the task had passed on."),
                ),
                ("saved_at", models.DateTimeField(auto_now=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="labeling.task",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="annotation",
            name="task",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="annotations",
                to="labeling.task",
            ),
        ),
        migrations.CreateModel(
            name="AcceptedLabel",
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
                        choices=[("full", "Full"), ("weak", "Weak"), ("confirm", "Confirm")], max_length=10
                    ),
                ),
                ("checked", models.BooleanField(help_text="Its chunk passed a spot-check here.")),
                (
                    "text",
                    models.TextField(
                        blank=True, help_text="Its letters and digits, folded, a line each: for searching."
                    ),
                ),
                ("horizontal", models.PositiveIntegerField(default=0)),
                ("vertical", models.PositiveIntegerField(default=0)),
                ("curved", models.PositiveIntegerField(default=0)),
                ("illegible", models.PositiveIntegerField(default=0)),
                ("gold", models.BooleanField(default=False, help_text="People are tested against it.")),
                ("accepted_at", models.DateTimeField(auto_now=True)),
                (
                    "image",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accepted_labels",
                        to="images.image",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accepted_labels",
                        to="projects.project",
                    ),
                ),
                (
                    "annotation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="labeling.annotation",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("gold", True)), fields=["project", "kind"], name="gold")
                ],
                "constraints": [models.UniqueConstraint(fields=("image", "kind"), name="one_accepted_label")],
            },
        ),
        migrations.AddConstraint(
            model_name="chunk",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "filling")),
                fields=("project", "annotator", "kind", "round"),
                name="one_filling_chunk",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                fields=["project", "kind", "state", "reserved_for", "-priority", "id"], name="queue"
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("failures__gt", 0)),
                fields=["project", "kind", "state"],
                name="failed_work",
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("purpose", "regular"), ("state__in", ["blurring", "open", "leased", "submitted"])
                ),
                fields=("image", "kind"),
                name="one_unfinished_task_of_a_kind",
            ),
        ),
        migrations.AddConstraint(
            model_name="sighting",
            constraint=models.UniqueConstraint(fields=("image", "user"), name="seen_once"),
        ),
        migrations.AddConstraint(
            model_name="lease",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)), fields=("task",), name="one_holder"
            ),
        ),
        migrations.AddConstraint(
            model_name="lease",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)),
                fields=("project", "user", "slot"),
                name="one_lease_a_slot",
            ),
        ),
        migrations.AddIndex(
            model_name="draft",
            index=models.Index(condition=models.Q(("late", True)), fields=["id"], name="late_work"),
        ),
        migrations.AddConstraint(
            model_name="draft",
            constraint=models.UniqueConstraint(fields=("task", "user", "round"), name="one_draft"),
        ),
        migrations.AddConstraint(
            model_name="annotation",
            constraint=models.UniqueConstraint(fields=("task", "round"), name="one_label_a_round"),
        ),
    ]
