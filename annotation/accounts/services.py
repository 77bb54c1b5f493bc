import secrets
from datetime import timedelta

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation import sql
from annotation.accounts import names, selectors
from annotation.accounts.models import ApiToken, Invitation, User
from annotation.errors import Conflict
from mlcore.messages import InputError

INVITATION_LIFETIME = timedelta(days=7)
MIN_PASSWORD_LENGTH = 8


def lock(user: User) -> None:
    """Lock the person's row: until the transaction ends, their other requests wait here."""
    sql.execute(f"SELECT id FROM accounts_user WHERE id = %(user)s {sql.for_update()}", user=user.pk)


def create_user(*, username: str, password: str) -> User:
    names.validate(username := names.normalized(username))
    _validate_new_password(password)
    taken = Conflict("name_taken", _("Somebody already has that user name."))
    if selectors.named(username):
        raise taken
    try:
        with transaction.atomic():
            return User.objects.create_user(username, password=password)
    except IntegrityError:
        raise taken from None


def change_password(*, user: User, current: str, new: str) -> None:
    _verify_password(user, current)
    set_password(user, new)


def set_password(user: User, password: str) -> None:
    _validate_new_password(password)
    user.set_password(password)
    user.save(update_fields=["password"])


def change_email(*, user: User, current: str, email: str) -> None:
    """Change the address. That needs the password, since whoever holds the address can reset it."""
    _verify_password(user, current)
    user.email = email
    user.save(update_fields=["email"])


def _verify_password(user: User, password: str) -> None:
    if not user.check_password(password):
        raise InputError(_("The current password is wrong."))


def _validate_new_password(password: str) -> None:
    """Refuse a weak password. The messages are our own, since Django's are not all translated."""
    if len(password) < MIN_PASSWORD_LENGTH:
        raise InputError(
            _("This password is too short. It needs at least %(least)d characters.")
            % {"least": MIN_PASSWORD_LENGTH}
        )
    try:
        password_validation.validate_password(password)
    except ValidationError:
        raise InputError(_("This password is too common. Choose one that is harder to guess.")) from None


def invite(*, by: User | None, uses: int, site_admin: bool = False) -> tuple[Invitation, str]:
    """Create an invitation, and return it with its secret. Only the secret's hash is stored."""
    secret = secrets.token_urlsafe(24)
    invitation = Invitation.objects.create(
        secret_hash=selectors.digest(secret),
        makes_site_admin=site_admin,
        uses_left=uses,
        expires_at=timezone.now() + INVITATION_LIFETIME,
        created_by=by,
    )
    return invitation, secret


@transaction.atomic
def invite_first_admin() -> str | None:
    """Replace the invitation for the first site admin, and return its secret. None once there is one."""
    Invitation.objects.filter(makes_site_admin=True, created_by=None).delete()
    return None if selectors.has_site_admin() else invite(by=None, uses=1, site_admin=True)[1]


@transaction.atomic
def use_invitation(*, invitation: Invitation, user: User) -> None:
    if not selectors.live_invitations().filter(pk=invitation.pk).update(uses_left=F("uses_left") - 1):
        raise invitation_spent()
    if invitation.makes_site_admin:
        user.is_superuser = True
        user.save(update_fields=["is_superuser"])


def invitation_spent() -> Conflict:
    return Conflict("invitation_spent", _("This link has expired or been used up. Ask for a new one."))


def create_token(*, user: User, name: str) -> tuple[ApiToken, str]:
    secret = secrets.token_urlsafe(32)
    return ApiToken.objects.create(user=user, name=name, secret_hash=selectors.digest(secret)), secret


def revoke_token(*, user: User, token_id: int) -> None:
    user.tokens.get(pk=token_id).delete()
