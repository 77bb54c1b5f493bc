"""What an admin does to a campaign under way: withdraw tasks, change a member or the settings."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.costs.services import budget, ledgers, pay
from annotation.errors import Conflict
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.labeling.services import chunks, leases, tasks
from annotation.learning import autopilot, field_suggestions
from annotation.learning import services as learning
from annotation.lines import index
from annotation.projects import services as projects
from annotation.projects.models import Member, Pause, Project, Role
from annotation.projects.selectors import role_of
from annotation.review.services import checks, pauses, verdicts


@events.atomic()
def withdraw(*, project: Project, image_ids: Sequence[int], by: User) -> int:
    count = tasks.withdraw(project=project, image_ids=image_ids, by=by)
    chunks.close_exhausted(project.chunks.all())
    return count


@events.atomic()
def set_role(*, project: Project, by: User, user_id: int, role: Role | None) -> None:
    """Change a role, or with None remove the member, and free the work that they may no longer do."""
    user = projects.set_role(project=project, by=by, user_id=user_id, role=role)
    _free_work(project, user)


def _free_work(project: Project, user: User) -> None:
    remaining = role_of(user, project.pk)
    if remaining is None:
        leases.dismiss(project, user)
        checks.start_for_stranded(project.chunks.filter(annotator=user))
    if remaining is None or not remaining.covers(Role.REVIEWER):
        verdicts.release(project=project, reviewer=user)


@events.atomic()
def set_site_admin(*, by: User, user_id: int, is_admin: bool) -> None:
    """Nobody can take the right from themselves, so a site always has an admin."""
    people = User.objects.filter(pk__in=(by.pk, user_id)).select_for_update(no_key=True).order_by("pk")
    user = people.get(pk=user_id) if any(one == by and one.is_superuser for one in people) else by
    if user == by:
        raise Conflict("own_role", _("Ask another admin to change your own role."))
    if user.is_superuser == is_admin:
        return
    user.is_superuser = is_admin
    user.save(update_fields=["is_superuser"])
    for project in Project.objects.order_by("pk"):
        projects.audit(
            project, by, "site_admin_added" if is_admin else "site_admin_removed", user=user.username
        )
        _free_work(project, user)


@events.atomic()
def set_paused(*, project: Project, by: User, user_id: int, paused: bool) -> None:
    """Whoever is resumed starts with a clean record."""
    accounts.lock(user := project.members.get(user_id=user_id).user)
    if (state := pauses.state_of(project, user)) is None:
        raise Conflict("admin", _("An admin can't be paused."))
    member: Member = state.member
    if paused and not member.paused:
        pauses.pause(member, Pause.ADMIN, by)
    elif member.paused and not paused:
        state.haste = state.skips = 0
        state.forgiven = project.comparisons.aggregate(last=Max("pk", default=0))["last"]
        state.save()
        projects.resume(member=member, by=by)


@events.atomic()
def change_project(*, project: Project, by: User, **settings: Any) -> None:
    changed = {name for name, value in settings.items() if getattr(project, name) != value}
    if "currency" in changed:
        pay.refuse_other_currency(project)
    if "time_zone" in changed:
        projects.lock_all_work(project)
    projects.change_project(project=project, by=by, **settings)
    if "time_zone" in changed:
        ledgers.move_days(project)
    if changed & {"budget", "budget_warning_percent"}:
        budget.reconsider(project)
    if "random_percent" in changed and project.selects and project.model_versions.exists():
        jobs.ensure_queued(project=project, kind=JobKind.SCORE)
    if "unit" in changed:
        learning.apply_unit(project)
    if changed & {"character_set", "characters"}:
        index.forget_project(project)
    if "fields" in changed:
        field_suggestions.queue_learning(project, afresh=True)
    if "autopilot" in changed:
        projects.withdraw_notice(project, autopilot.WAITING_NOTICE)
    if "review_plan" in changed:
        checks.start_for_stranded(project.chunks.all())
