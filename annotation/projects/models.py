from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.models import Invitation, User
from mlcore.fields.definitions import FieldSet


def _between(least: int | Decimal, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def known_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(_("Give a time zone by its name, such as Asia/Shanghai."))


class Unit(models.TextChoices):
    """What one box of a full label holds."""

    LINES = "lines"
    PHRASES = "phrases"
    WORDS = "words"


class CharacterSet(models.TextChoices):
    """The characters that a project expects in its labels. `mlcore.line_checks` defines each set."""

    CHINESE = "chinese"
    ASCII = "ascii"
    LISTED = "listed"


class ReviewPlan(models.TextChoices):
    IMAGES = "images"
    CHUNKS = "chunks"


class Reworker(models.TextChoices):
    AUTHOR = "author"
    ANYONE = "anyone"


class Pause(models.TextChoices):
    """Why somebody gets no work."""

    ADMIN = "admin"
    QUALIFICATION = "qualification"
    GOLD = "gold"
    HASTE = "haste"
    SKIPS = "skips"


class Role(models.TextChoices):
    """A member's role. Each may do all that the ones before it may."""

    ANNOTATOR = "annotator"
    REVIEWER = "reviewer"
    ADMIN = "admin"

    def covers(self, needed: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(needed)


BOOKKEEPING = ("picked_over_to", "fair_percent", "needs_unassisted_val", "last_model_number")
"""The columns of a project that are no settings."""


class Project(models.Model):
    name = models.CharField(max_length=100, unique=True)
    guidelines = models.TextField(blank=True, max_length=50_000)
    pretrained_model = models.CharField(
        max_length=20,
        blank=True,
        editable=False,
        help_text="The site's choice: small, medium, or custom- and a hash. May be empty at first.",
    )
    unit = models.CharField(
        max_length=10,
        choices=Unit,
        blank=True,
        default="",
        help_text="What one box holds. If empty, each model version splits lines as its training found best.",
    )
    character_set = models.CharField(
        max_length=10,
        choices=CharacterSet,
        blank=True,
        default="",
        help_text="Other characters fail a check. If empty, only unprintable ones do.",
    )
    characters = models.TextField(
        blank=True, default="", max_length=100_000, help_text="Further characters that the set includes."
    )
    fields = models.JSONField(default=list, help_text="What is asked about each line and photo.")
    signs = models.BooleanField(default=False, help_text="Whether lines are grouped into signs.")
    working_alone = models.BooleanField(default=False, help_text="Submitted means accepted, unchecked.")
    currency = models.CharField(max_length=3, default="CNY", validators=[RegexValidator(r"^[A-Z]{3}$")])
    time_zone = models.CharField(
        max_length=64, default="UTC", validators=[known_time_zone], help_text="Where its days begin and end."
    )
    budget = models.DecimalField(
        max_digits=14,
        decimal_places=2,
        null=True,
        validators=[MinValueValidator(Decimal(0))],
        help_text="Once this is spent, no more tasks are handed out.",
    )
    budget_warning_percent = models.PositiveIntegerField(default=80, validators=_between(1, 100))
    lease_minutes = models.PositiveIntegerField(default=10, validators=_between(1, 1440))
    full_chunk_size = models.PositiveIntegerField(default=100, validators=_between(1, 5000))
    weak_chunk_size = models.PositiveIntegerField(default=800, validators=_between(1, 5000))
    review_plan = models.CharField(
        max_length=10,
        choices=ReviewPlan,
        default=ReviewPlan.IMAGES,
        help_text="Check a share of the images of every chunk, or a share of the chunks whole.",
    )
    sample_percent = models.PositiveIntegerField(
        default=30, validators=_between(1, 100), help_text="The share that is checked."
    )
    sample_floor = models.PositiveIntegerField(
        default=240, validators=_between(0, 100_000), help_text="The sample grows to this many units."
    )
    pass_percent = models.DecimalField(
        max_digits=5, decimal_places=2, default=Decimal(98), validators=_between(Decimal(0), 100)
    )
    rework_by = models.CharField(max_length=10, choices=Reworker, default=Reworker.AUTHOR)
    gold_percent = models.PositiveIntegerField(
        default=5,
        validators=_between(0, 50),
        help_text="The share of tasks that are gold, if any images are.",
    )
    gold_bar_percent = models.PositiveIntegerField(default=80, validators=_between(0, 100))
    qualification_tasks = models.PositiveIntegerField(
        default=5, validators=_between(0, 100), help_text="Gold tasks that come before a newcomer's first."
    )
    second_opinion_percent = models.PositiveIntegerField(default=0, validators=_between(0, 100))
    least_seconds = models.FloatField(
        default=1, validators=_between(0, 600), help_text="Faster answers pause a person; 0 allows any pace."
    )
    most_skips = models.PositiveIntegerField(
        default=10, validators=_between(0, 10_000), help_text="So many in a row pause a person; 0 never does."
    )
    match_precision = models.DecimalField(
        max_digits=5,
        decimal_places=2,
        default=Decimal(97),
        validators=_between(Decimal(50), 100),
        help_text="Training fits the threshold of keyword matching for this precision, in percent.",
    )
    random_percent = models.PositiveIntegerField(
        default=20,
        validators=_between(0, 100),
        help_text="The share of the images that chance chooses and orders. The model does the rest.",
    )
    unassisted_percent = models.PositiveIntegerField(
        default=5,
        validators=_between(0, 50),
        help_text="The share of tasks without the model's help, val first. Their labels judge models.",
    )
    needs_unassisted_val = models.BooleanField(
        default=True, help_text="Too few val labels were made without pre-fill, so no val task gets one."
    )
    autopilot = models.BooleanField(default=False, help_text="Train again whenever enough is newly accepted.")
    autopilot_lines = models.PositiveIntegerField(
        default=2000, validators=_between(1, 10**8), help_text="That many lines; a weak label counts as one."
    )
    autopilot_minutes = models.FloatField(
        default=30, validators=_between(Decimal("0.1"), 7 * 24 * 60), help_text="The length of those runs."
    )
    train_parts = models.PositiveIntegerField(default=4, validators=_between(1, 100))
    val_parts = models.PositiveIntegerField(default=1, validators=_between(0, 100))
    test_parts = models.PositiveIntegerField(default=1, validators=_between(0, 100))
    picked_over_to = models.BigIntegerField(
        default=0, help_text="The last scene that a model has chosen among."
    )
    fair_percent = models.PositiveIntegerField(
        default=100, help_text="The least random share of those choices."
    )
    last_model_number = models.PositiveIntegerField(
        default=0, help_text="A deleted version's is not used again."
    )
    archived_at = models.DateTimeField(
        null=True, editable=False, help_text="Since then it is read-only, and only admins see it."
    )
    deleting = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def field_set(self) -> FieldSet:
        return FieldSet.from_json(self.fields, self.signs)

    @property
    def selects(self) -> bool:
        """Whether active learning is on, so that the model chooses some of the images to label."""
        return self.random_percent < 100

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def today(self) -> date:
        return self.day_of(timezone.now())


class Member(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    may_contribute = models.BooleanField(default=False, help_text="May add photos.")
    paused = models.CharField(max_length=15, choices=Pause, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_each")]

    @property
    def effective_role(self) -> Role:
        """The role that applies: a site admin is an admin, whatever role they joined with."""
        return Role.ADMIN if self.user.is_superuser else Role(self.role)


class Offer(models.Model):
    """The role in a project that an invitation gives."""

    invitation = models.OneToOneField(Invitation, models.CASCADE, primary_key=True, related_name="offer")
    project = models.ForeignKey(Project, models.CASCADE, related_name="offers")
    role = models.CharField(max_length=10, choices=Role)
    closed_to = models.ManyToManyField(
        User, related_name="+", help_text="People who were removed or demoted after it was made."
    )


class AuditEntry(models.Model):
    """Who changed what. No actor means the command line or the system."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="audit_log")
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=40)
    details = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)


class Notice(models.Model):
    """A message for the project's admins. The page builds its text from the code and details."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="notices")
    code = models.CharField(max_length=40)
    subject = models.CharField(max_length=40, blank=True)
    details = models.JSONField(default=dict)
    dismissed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "code", "subject"], name="told_once")]
