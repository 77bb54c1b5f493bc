from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.accounts.selectors import live_invitations
from annotation.prepared import Prepared
from annotation.projects.models import Member, Offer, Project, Role
from mlcore.messages import InputError


@Prepared
def numbered(project_id: int) -> QuerySet[Project]:
    return Project.objects.filter(pk=project_id)


@Prepared
def _roles(project_id: int, user_id: int) -> QuerySet[Member, str]:
    return Member.objects.filter(project=project_id, user=user_id).values_list("role", flat=True)


def role_of(user: User, project_id: int) -> Role | None:
    if user.is_superuser:
        return Role.ADMIN
    role = _roles.first(project_id, user.pk)
    return Role(role) if role else None


def projects_of(user: User) -> list[tuple[Project, Role]]:
    if user.is_superuser:
        return [(project, Role.ADMIN) for project in Project.objects.order_by("name")]
    members = user.memberships.select_related("project").order_by("project__name")
    return [(member.project, Role(member.role)) for member in members]


def find(name: str) -> Project | None:
    """Names are stored without the spaces around them."""
    return Project.objects.filter(name=name.strip()).first()


def named(name: str) -> Project:
    if project := find(name):
        return project
    known = ", ".join(Project.objects.order_by("name").values_list("name", flat=True)[:20]) or "-"
    raise InputError(
        _('No project is named "%(name)s". Projects: %(known)s') % {"name": name, "known": known}
    )


def live_offers(project: Project) -> QuerySet[Offer]:
    return (
        project.offers.filter(invitation__in=live_invitations()).select_related("invitation").order_by("pk")
    )


def may_contribute(project: Project, user: User) -> bool:
    allowed = project.members.filter(user=user, may_contribute=True, paused="")
    return role_of(user, project.pk) == Role.ADMIN or allowed.exists()
