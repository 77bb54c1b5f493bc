from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotation import sql
from annotation.accounts.models import Invitation, User
from annotation.accounts.selectors import digest, live_invitations
from annotation.accounts.services import invitation_spent
from annotation.errors import Conflict
from annotation.projects.models import Member, Offer, Project, Role
from mlcore.messages import InputError

_ROLE = "SELECT role FROM projects_member WHERE project_id = %(project)s AND user_id = %(user)s"
_ACCESS = f"SELECT archived_at IS NOT NULL, ({_ROLE}) FROM projects_project WHERE id = %(project)s"


def role_of(user: User, project_id: int) -> Role | None:
    """Return the person's role in the project, or None for an outsider."""
    if user.is_superuser:
        return Role.ADMIN
    row = sql.first(_ROLE, project=project_id, user=user.pk)
    return Role(row.value()) if row else None


def access_of(user: User, project_id: int) -> tuple[Role | None, bool]:
    """Return the person's role, and whether the project is archived. In an archive, only admins have one."""
    if (row := sql.first(_ACCESS, project=project_id, user=user.pk)) is None:
        return None, False
    is_archived, own = bool(row.value()), row.value()
    role = Role.ADMIN if user.is_superuser else own and Role(own)
    return (None if is_archived and role != Role.ADMIN else role), is_archived


def archived_error() -> Conflict:
    return Conflict("archived", _("This project is archived, so nothing in it can be changed."))


def refuse_archived(project: Project) -> None:
    if project.archived_at:
        raise archived_error()


def projects_of(user: User) -> list[tuple[Project, Role]]:
    if user.is_superuser:
        return [(project, Role.ADMIN) for project in Project.objects.order_by("name")]
    in_sight = user.memberships.filter(Q(project__archived_at=None) | Q(role=Role.ADMIN))
    members = in_sight.select_related("project").order_by("project__name")
    return [(member.project, Role(member.role)) for member in members]


def find(name: str) -> Project | None:
    """Return the project with this name, ignoring spaces around it."""
    return Project.objects.filter(name=name.strip()).first()


def named(name: str) -> Project:
    if project := find(name):
        return project
    known = ", ".join(Project.objects.order_by("name").values_list("name", flat=True)[:20]) or "-"
    raise InputError(
        _('No project is named "%(name)s". Projects: %(known)s') % {"name": name, "known": known}
    )


def _valid_invitations() -> QuerySet[Invitation]:
    """Return the invitations that have time and uses left, and whose creator could still create them."""
    as_admin = Member.objects.filter(
        project=OuterRef("offer__project"), user=OuterRef("created_by"), role=Role.ADMIN
    )
    entitled = Q(created_by__is_active=True) & (Q(created_by__is_superuser=True) | Exists(as_admin))
    return live_invitations().filter(Q(created_by=None) | entitled, offer__project__archived_at=None)


def find_invitation(secret: str) -> Invitation:
    if invitation := _valid_invitations().filter(secret_hash=digest(secret)).first():
        return invitation
    raise invitation_spent()


def live_offers(project: Project) -> QuerySet[Offer]:
    offers = project.offers.filter(invitation__in=_valid_invitations())
    return offers.select_related("invitation").order_by("pk")


def may_contribute(project: Project, user: User) -> bool:
    allowed = project.members.filter(user=user, may_contribute=True, paused="")
    return role_of(user, project.pk) == Role.ADMIN or allowed.exists()
