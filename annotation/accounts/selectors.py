import hashlib

from django.db.models import QuerySet
from django.utils import timezone

from annotation import sql
from annotation.accounts import names
from annotation.accounts.models import Invitation, User

_TOKEN_OWNER = f"""
    SELECT {sql.columns(User)}
    FROM accounts_apitoken JOIN accounts_user ON accounts_user.id = accounts_apitoken.user_id
    WHERE secret_hash = %(hash)s AND is_active
"""


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def has_site_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def live_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(uses_left__gt=0, expires_at__gt=timezone.now())


def token_owner(secret: str) -> User | None:
    """Return the active user whose API token this is."""
    row = sql.first(_TOKEN_OWNER, hash=digest(secret))
    return row.instance(User) if row else None


def named(username: str) -> User | None:
    """Return the user with this name, ignoring case and character width."""
    return User.objects.filter(username__iexact=names.normalized(username)).first()
