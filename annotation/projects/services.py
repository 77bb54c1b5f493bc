from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.accounts import resets
from annotation.accounts import services as accounts
from annotation.accounts.models import Invitation, User
from annotation.accounts.selectors import named
from annotation.errors import Conflict
from annotation.projects import selectors
from annotation.projects.models import AuditEntry, Member, Offer, Pause, Project, Role
from mlcore.messages import InputError


def lock(project: Project) -> None:
    """Lock the project's row, which serializes its rare, wide changes: imports, new tasks and models."""
    Project.objects.select_for_update(no_key=True).values_list("pk").get(pk=project.pk)


def lock_all_work(project: Project) -> None:
    """Lock the project and all its people, so that claims, submits, verdicts and time entries wait."""
    people = Q(pk__in=project.members.values("user")) | Q(is_superuser=True)
    list(User.objects.filter(people).select_for_update(no_key=True).order_by("pk").values_list("pk"))
    lock(project)


def audit(project: Project, actor: User | None, action: str, **details: Any) -> None:
    AuditEntry.objects.create(project=project, actor=actor, action=action, details=details)


def notify(project: Project, code: str, subject: object = "", **details: Any) -> bool:
    """Create a notice for the admins, once for each code and subject. Returns whether it is new."""
    return project.notices.get_or_create(code=code, subject=str(subject), defaults={"details": details})[1]


def withdraw_notice(project: Project, code: str, **details: Any) -> None:
    """Delete the notices that have this code and these details."""
    matching = {f"details__{name}": value for name, value in details.items()}
    project.notices.filter(code=code, **matching).delete()


def dismiss_notice(*, project: Project, notice_id: int) -> None:
    notice = project.notices.get(pk=notice_id)
    notice.dismissed = True
    notice.save(update_fields=["dismissed"])


@transaction.atomic
def create_project(*, by: User | None, **settings: Any) -> Project:
    project = Project(**settings)
    _save(project, None)
    if by:
        Member.objects.create(project=project, user=by, role=Role.ADMIN)
    audit(project, by, "project_created")
    return project


@transaction.atomic
def change_project(*, project: Project, by: User | None, **settings: Any) -> Project:
    changes = {name: value for name, value in settings.items() if getattr(project, name) != value}
    if changes:
        before = {name: getattr(project, name) for name in changes}
        audit(project, by, "settings_changed", before=_as_text(before), after=_as_text(changes))
        for name, value in changes.items():
            setattr(project, name, value)
        _save(project, list(changes))
    return project


def _as_text(settings: dict[str, Any]) -> dict[str, str]:
    texts = {name: "" if value is None else str(value) for name, value in settings.items()}
    return texts | (
        {"fields": "; ".join(map(_described, settings["fields"]))} if "fields" in settings else {}
    )


def _described(entry: dict[str, Any]) -> str:
    """Return a field or a choice for the audit log: * marks a required one, and brackets a retired one."""
    choices = ", ".join(map(_described, entry.get("choices", ())))
    text = entry["name"] + "*" * entry.get("required", False) + (choices and f": {choices}")
    return f"[{text}]" if entry["retired"] else text


def _save(project: Project, fields: list[str] | None) -> None:
    project.name = project.name.strip()
    if not project.name or len(project.name) > 100:
        raise InputError(_("A project's name needs 1 to 100 characters."))
    try:
        with transaction.atomic():
            project.save(update_fields=fields)
    except IntegrityError:
        raise Conflict("name_taken", _("Another project has that name.")) from None


@transaction.atomic
def invite(*, project: Project, by: User, role: Role, uses: int) -> tuple[Offer, str]:
    invitation, secret = accounts.invite(by=by, uses=uses)
    audit(project, by, "invited", role=role, uses=uses)
    return Offer.objects.create(invitation=invitation, project=project, role=role), secret


@transaction.atomic
def revoke_invitation(*, project: Project, by: User, invitation_id: int) -> None:
    offer = project.offers.get(pk=invitation_id)
    audit(project, by, "invitation_revoked", role=offer.role)
    offer.invitation.delete()


@transaction.atomic
def join(*, invitation: Invitation, user: User) -> None:
    """Accept an invitation. It never lowers a role, and a member who opens it again spends no use of it."""
    offer = Offer.objects.filter(invitation=invitation).first()
    if offer is None:
        accounts.use_invitation(invitation=invitation, user=user)
        return
    accounts.lock(user)
    member = Member.objects.filter(project=offer.project, user=user).first()
    if member is None or not Role(member.role).covers(Role(offer.role)):
        if offer.closed_to.contains(user):
            raise Conflict(
                "invitation_spent",
                _("An admin changed your role after this link was made. Ask for a new one."),
            )
        accounts.use_invitation(invitation=invitation, user=user)
        Member.objects.update_or_create(project=offer.project, user=user, defaults={"role": offer.role})
        audit(offer.project, user, "joined", role=offer.role)


@transaction.atomic
def add_member(*, project: Project, by: User, username: str, role: Role) -> None:
    """Add an account. An admin can reset members' passwords, so it must be in a project of theirs."""
    user = named(username)
    own = by.memberships.filter(role=Role.ADMIN).values("project")
    if user is None or not (by.is_superuser or user.memberships.filter(project__in=own).exists()):
        message = _('Nobody called "%(name)s" is in your projects. Send them an invitation link.')
        raise InputError(message % {"name": username})
    accounts.lock(user)
    member, is_new = project.members.get_or_create(user=user, defaults={"role": role})
    if is_new:
        audit(project, by, "member_added", user=user.username, role=role)
    elif member.role != role:
        raise Conflict("name_taken", _("They are a member already, in another role."))


@transaction.atomic
def sign_up(*, invitation: Invitation, username: str, password: str) -> User:
    user = accounts.create_user(username=username, password=password)
    join(invitation=invitation, user=user)
    return user


@transaction.atomic
def set_role(*, project: Project, by: User, user_id: int, role: Role | None) -> User:
    """Change a member's role; None removes them. Their labels and hours stay.

    Whoever stops being an admin loses the invitations that they made.
    """
    member = project.members.select_related("user").get(user_id=user_id)
    if member.user == by:
        raise Conflict("own_role", _("Ask another admin to change your own role."))
    if member.user.is_superuser and role != Role.ADMIN:
        raise Conflict(
            "site_admin", _("A site admin is an admin of every project, which no project can change.")
        )
    if role == member.role:
        return member.user
    audit(project, by, "role_changed", user=member.user.username, before=member.role, after=role)
    accounts.lock(member.user)
    if role != Role.ADMIN:
        for offer in selectors.live_offers(project).filter(invitation__created_by=member.user):
            revoke_invitation(project=project, by=by, invitation_id=offer.pk)
    if role is None or not Role(role).covers(Role(member.role)):
        for offer in selectors.live_offers(project):
            offer.closed_to.add(member.user)
    if role is None:
        member.delete()
    else:
        member.role = role
        member.save(update_fields=["role"])
    return member.user


def reset_path(*, project: Project, by: User, user_id: int) -> str:
    """Return the path of a password reset link for a member.

    Whoever holds the link can take over the account, so an admin gets none for a person with rights beyond
    their own.
    """
    user = project.members.select_related("user").get(user_id=user_id).user
    own = by.memberships.filter(role=Role.ADMIN).values("project")
    beyond = user.memberships.filter(Q(role=Role.ADMIN) | ~Q(project__in=own))
    if not by.is_superuser and (user.is_superuser or beyond.exists()):
        raise Conflict(
            "beyond_reach",
            _("Only a site admin can do that for an admin, or for a member of other projects."),
        )
    audit(project, by, "reset_link_made", user=user.username)
    return resets.link_path(user, by)


def pause(*, member: Member, by: User | None, why: Pause) -> None:
    """Stop handing the member work. Unless an admin did this, the admins are notified."""
    member.paused, name = why, member.user.username
    member.save(update_fields=["paused"])
    audit(member.project, by, "paused", user=name, why=why)
    if by is None:
        notify(member.project, f"paused_{why}", member.user_id, name=name)


def resume(*, member: Member, by: User) -> None:
    withdraw_notice(member.project, f"paused_{member.paused}", name=member.user.username)
    member.paused = ""
    member.save(update_fields=["paused"])
    audit(member.project, by, "resumed", user=member.user.username)


@transaction.atomic
def set_contributor(*, project: Project, by: User, user_id: int, allowed: bool) -> None:
    member = project.members.get(user_id=user_id)
    if member.may_contribute == allowed:
        return
    member.may_contribute = allowed
    member.save(update_fields=["may_contribute"])
    audit(project, by, "contributor_added" if allowed else "contributor_removed", user=member.user.username)
