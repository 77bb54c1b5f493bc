"""Pausing people who answer faster than anybody can, or skip and skip. Callers hold the person's lock."""

from django.utils import timezone
from django.utils.translation import gettext as _

from annotation import sql
from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.labeling.models import Annotation, Kind, Lease
from annotation.labeling.services import leases
from annotation.projects import services as projects
from annotation.projects.models import Member, Pause, Project, Role
from annotation.review import rule
from annotation.review.models import AnnotatorState

MOST_HASTE = 10
"""A hasty answer counts one up and any other one down, so that now and then a quick one does no harm."""
FURTHER_LINE = 0.25
"""Of the project's least seconds for an image, what each line after the first adds."""
SHEET = 2.0
SHEET_WEIGHT = 0.1
"""A confirm sheet takes twice an image's least seconds, and each of its tasks counts a tenth."""

_MEMBER_WITH_STATE = f"""
    SELECT {sql.columns(Member, AnnotatorState)},
        (SELECT 1 FROM labeling_acceptedlabel WHERE project_id = %(project)s AND gold ORDER BY kind LIMIT 1)
    FROM projects_member LEFT JOIN review_conduct ON review_conduct.member_id = projects_member.id
    WHERE project_id = %(project)s AND user_id = %(user)s
"""


def state_of(project: Project, user: User) -> AnnotatorState | None:
    """Return the member's running counts. None for admins, who are never paused or tested."""
    row = sql.first(_MEMBER_WITH_STATE, project=project.pk, user=user.pk)
    if row is None or user.is_superuser or (member := row.instance(Member)).role == Role.ADMIN:
        return None
    member.project, member.user = project, user
    state = row.optional(AnnotatorState) or AnnotatorState.objects.get_or_create(member=member)[0]
    state.member, state.project_has_gold = member, bool(row.value())
    return state


def refuse_paused(state: AnnotatorState | None) -> None:
    if not (state and state.member.paused):
        return
    reasons = {
        Pause.ADMIN: _("An admin has paused your work in this project."),
        Pause.QUALIFICATION: _("Your work in this project is paused: you did not pass its first test tasks."),
        Pause.GOLD: _("Your work in this project is paused: too many of your test tasks were wrong."),
        Pause.HASTE: _("Your work in this project is paused: you answered faster than a photo can be read."),
        Pause.SKIPS: _("Your work in this project is paused: you skipped too many tasks in a row."),
    }
    raise Conflict("paused", reasons[Pause(state.member.paused)] + " " + _("Ask an admin to resume it."))


def pause(member: Member, why: Pause, by: User | None = None) -> None:
    """Hand the member no more work, and offer their rework to anyone."""
    projects.pause(member=member, by=by, why=why)
    leases.free_rework(member.project, member.user)


def record_answer(state: AnnotatorState, lease: Lease, answer: Annotation) -> None:
    """Count an answer as hasty or not, by the server's clock since the task could first be on screen."""
    member, now, sheet = state.member, timezone.now(), answer.kind == Kind.CONFIRM
    began = lease.started_at if sheet else max(lease.started_at, state.submitted_at or lease.started_at)
    effort = SHEET if sheet else 1 + FURTHER_LINE * (rule.units(len(answer.labels)) - 1)
    # Most of a chunk that came back is right, and takes only a glance.
    if lease.round == 1:
        hasty = (now - began).total_seconds() < member.project.least_seconds * effort
        state.haste = max(state.haste + (SHEET_WEIGHT if sheet else 1) * (1 if hasty else -1), 0)
    state.skips, state.submitted_at = 0, now
    sql.update(state, "haste", "skips", "submitted_at")
    if state.haste >= MOST_HASTE and not member.paused:
        pause(member, Pause.HASTE)


def record_skip(state: AnnotatorState) -> None:
    member = state.member
    state.skips += 1
    state.save(update_fields=["skips"])
    if 0 < member.project.most_skips <= state.skips and not member.paused:
        pause(member, Pause.SKIPS)
